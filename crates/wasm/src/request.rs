//! The arguments of a call, as `js/types.ts` declares them.

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use taquin_engine::{Metric, Notation, Options, Stages, TableChoice};
use taquin_report::{OptionNames, Refusal};

pub const OPTION_NAMES: OptionNames = OptionNames { notation: "the notation", solution: "the solution" };

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Solve,
    Check,
    Read,
    Solved,
    Scramble,
    Hint,
    Review,
    Convert,
    BuildTables,
    /// With the options of the call that asked for a set, and its name.
    BuildAsked,
}

#[derive(Deserialize)]
pub struct Request {
    pub id: u32,
    pub method: Method,
    options: HashMap<String, Box<RawValue>>,
}

pub fn invalid(reason: impl Display) -> Refusal {
    Refusal::invalid(reason)
}

/// The error's place is in JSON that the caller never saw.
fn wrong_value(name: &str, error: serde_json::Error) -> Refusal {
    let error = error.to_string();
    invalid(format_args!("{name}: {}", error.split(" at line ").next().unwrap_or_default()))
}

impl Request {
    /// An option, unless it is absent or null.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let json = self.options.get(name).map_or("null", |value| value.get());
        serde_json::from_str(json).map_err(|error| wrong_value(name, error))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    /// An option for the reader, which takes numbers and lists as their JSON.
    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).unwrap_or_else(|_| Some(self.options.get(name)?.get().to_owned()))
    }

    fn named<T: Copy>(
        &self,
        option: &str,
        all: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<Option<T>, Refusal> {
        let Some(text) = self.text(option) else { return Ok(None) };
        let names: Vec<_> = all.iter().map(|&one| name(one)).collect();
        let index = names.iter().position(|&name| name == text);
        let unknown = || invalid(format_args!("{option} is one of {}, not {text:?}", names.join(", ")));
        index.map(|index| Some(all[index])).ok_or_else(unknown)
    }

    pub fn notation(&self, option: &str) -> Result<Notation, Refusal> {
        Ok(self.named(option, Notation::ALL, Notation::name)?.unwrap_or_default())
    }

    pub fn metric(&self) -> Result<Metric, Refusal> {
        let name = |metric| if metric == Metric::Multi { "multi" } else { "single" };
        Ok(self.named("metric", &[Metric::Single, Metric::Multi], name)?.unwrap_or_default())
    }

    pub fn tables(&self) -> Result<TableChoice, Refusal> {
        Ok(self.named("tables", TableChoice::ALL, TableChoice::name)?.unwrap_or_default())
    }

    pub fn stages(&self) -> Result<Option<Stages>, Refusal> {
        let takes_stages =
            matches!(self.method, Method::Solve | Method::Review | Method::BuildTables | Method::BuildAsked);
        Ok(self.named("stages", Stages::ALL, Stages::name)?.filter(|_| takes_stages))
    }

    pub fn time_limit(&self) -> Result<Option<Duration>, Refusal> {
        let duration = |seconds: f64| {
            let wrong = |_| invalid(format_args!("timeLimit is a number of seconds from 0, not {seconds}"));
            Duration::try_from_secs_f64(seconds).map_err(wrong)
        };
        self.get("timeLimit")?.map(duration).transpose()
    }

    pub fn engine_options(&self) -> Result<Options, Refusal> {
        let options = Options::new().metric(self.metric()?).optimal(self.flag("optimal")?);
        let options = self.stages()?.into_iter().fold(options, Options::stages);
        Ok(self.time_limit()?.into_iter().fold(options, Options::time_limit))
    }
}
