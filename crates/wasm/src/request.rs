//! The arguments of a call, as `js/types.ts` declares them.

use std::fmt::Display;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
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
}

#[derive(Deserialize)]
pub struct Request {
    pub id: u32,
    pub method: Method,
    options: Map<String, Value>,
}

pub fn invalid(reason: impl Display) -> Refusal {
    Refusal::invalid(reason)
}

impl Request {
    /// An option, unless it is absent or null.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let value = self.options.get(name).unwrap_or(&Value::Null);
        Option::deserialize(value).map_err(|error| invalid(format_args!("{name}: {error}")))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Refusal> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    /// An option for the reader, which takes numbers and lists as their JSON.
    pub fn text(&self, name: &str) -> Option<String> {
        match self.options.get(name)? {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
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
        let takes_stages = matches!(self.method, Method::Solve | Method::Review | Method::BuildTables);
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
