//! What lasts from one call to the next: the tables, and the plan behind the hints.

use std::panic;

use taquin_engine::{Size, Solver, SolverBuilder};
use taquin_report::Refusal;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::call::Call;
use crate::hint::LastGame;
use crate::host::{self, Keeper};
use crate::puzzle::{Puzzle, json};
use crate::request::{Method, Request, invalid};

/// One solver of the package. Its errors are the JSON of a refusal.
#[wasm_bindgen]
pub struct Engine {
    /// The solver of the last goal. That of the next shares its tables.
    solver: Solver,
    game: LastGame,
}

/// A table that is given as bytes.
#[wasm_bindgen]
pub struct TableBytes(Vec<u8>);

#[wasm_bindgen]
impl TableBytes {
    /// Takes the bytes into the module's memory.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Self {
        TableBytes(bytes)
    }
}

#[wasm_bindgen]
impl Engine {
    /// `request` holds the solver's options.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, tables: Vec<TableBytes>) -> Result<Engine, String> {
        panic::set_hook(Box::new(|info| host::panicked(&info.to_string())));
        let solver = parse(request).and_then(|request| first_solver(&request, tables)).map_err(json)?;
        Ok(Engine { solver, game: LastGame::default() })
    }

    /// Reads a call's arguments. Nothing is searched yet.
    pub fn call(&mut self, request: &str) -> Result<Call, String> {
        parse(request).and_then(|request| self.begin(request)).map_err(json)
    }
}

impl Engine {
    fn begin(&mut self, request: Request) -> Result<Call, Refusal> {
        let has_no_board = match request.method {
            Method::BuildAsked => request.text("board").is_none(),
            method => matches!(method, Method::Solved | Method::Scramble | Method::BuildTables),
        };
        let puzzle = match has_no_board {
            true => {
                Puzzle::solved(&request)?.ok_or_else(|| invalid("a goal's name needs a size; give a size"))?
            }
            false => Puzzle::read(&request)?,
        };
        let goal = puzzle.goal.at(puzzle.board.size()).map_err(invalid)?;
        if *self.solver.goal() != goal {
            self.solver = self.solver.for_goal(goal).map_err(invalid)?;
        }
        Call::new(request, puzzle, self.solver.clone(), self.game.clone())
    }
}

fn parse(request: &str) -> Result<Request, Refusal> {
    serde_json::from_str(request).map_err(invalid)
}

fn first_solver(request: &Request, tables: Vec<TableBytes>) -> Result<Solver, Refusal> {
    let builder = match Puzzle::solved(request)? {
        Some(Puzzle { board, goal, .. }) => Solver::builder(board.size()).goal(goal),
        None if !tables.is_empty() => return Err(invalid("tableBytes needs a size")),
        // Each call's board gives the size.
        None => Solver::builder(Size::square(2).map_err(invalid)?),
    };
    let builder = builder.tables(request.tables()?).table_keeper(Keeper).on_notice(host::notify);
    let builder = request.get("memory")?.into_iter().fold(builder, SolverBuilder::memory);
    let builder = tables.into_iter().fold(builder, |builder, table| builder.table_bytes(table.0));
    builder.build().map_err(|error| Refusal::new(error.kind(), error))
}
