//! Totals, means and medians over the boards of a batch.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use serde::Serialize;
use taquin_engine::{Solution, SolveError};
use taquin_report::answer::{Status, Work};

/// Lengths count the boards that got their answer. Work counts the searches that were stopped too.
#[derive(Default, Serialize)]
pub struct Summary {
    pub boards: u64,
    pub statuses: BTreeMap<Status, u64>,
    pub length: Values,
    pub generated: Values,
    pub expanded: Values,
    pub stored: Values,
    pub seconds: Values,
}

/// How often each value came, so that a long batch takes little memory. Values are whole numbers of a unit.
#[derive(Clone, Default, Serialize)]
#[serde(into = "Option<Figures>")]
pub struct Values {
    counts: BTreeMap<u64, u64>,
    is_micro: bool,
}

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub total: f64,
    pub mean: f64,
    pub median: f64,
    pub max: f64,
}

impl Values {
    fn add(&mut self, value: u64) {
        *self.counts.entry(value).or_default() += 1;
    }

    fn add_seconds(&mut self, seconds: f64) {
        self.is_micro = true;
        self.add((seconds * 1e6).round() as u64);
    }

    /// `None` if there is no value.
    pub fn figures(&self) -> Option<Figures> {
        let unit = if self.is_micro { 1e6 } else { 1.0 };
        let (&max, count) = (self.counts.last_key_value()?.0, self.counts.values().sum::<u64>());
        let total: f64 = self.counts.iter().map(|(&value, &times)| value as f64 * times as f64).sum();
        let nth = |place: u64| {
            let mut seen = 0;
            let mut values = self.counts.iter().skip_while(|&(_, times)| {
                seen += times;
                seen <= place
            });
            values.next().map_or(max, |(&value, _)| value) as f64
        };
        Some(Figures {
            total: total / unit,
            mean: total / count as f64 / unit,
            median: (nth((count - 1) / 2) + nth(count / 2)) / 2.0 / unit,
            max: max as f64 / unit,
        })
    }
}

impl From<Values> for Option<Figures> {
    fn from(values: Values) -> Self {
        values.figures()
    }
}

impl Summary {
    pub fn add(&mut self, status: Status, solution: Option<&Solution>) {
        self.boards += 1;
        *self.statuses.entry(status).or_default() += 1;
        if let Some(solution) = solution.filter(|_| status != Status::Stopped) {
            self.length.add(solution.len() as u64);
        }
        if let Some(work) = solution.map(|solution| Work::from(solution.statistics())) {
            self.generated.add(work.generated);
            self.expanded.add(work.expanded);
            self.stored.add(work.stored);
            self.seconds.add_seconds(work.seconds);
        }
    }

    pub fn add_result(&mut self, result: &Result<Solution, SolveError>) {
        self.add(Status::of(result), result.as_ref().ok());
    }

    pub fn count(&self, status: Status) -> u64 {
        self.statuses.get(&status).copied().unwrap_or(0)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let statuses: Vec<_> = self
            .statuses
            .iter()
            .map(|(status, &count)| format!("{} {}", HumanCount(count), status.name()))
            .collect();
        let plural = if self.boards == 1 { "" } else { "s" };
        writeln!(out, "{} board{plural}: {}", HumanCount(self.boards), statuses.join(", "))?;
        if self.seconds.counts.is_empty() {
            return Ok(());
        }
        let mut line = |name: &str, [total, mean, median, max]: [String; 4]| {
            writeln!(out, "{name:9} {total:>18} {mean:>16} {median:>16} {max:>16}")
        };
        line("", ["total", "mean", "median", "max"].map(String::from))?;
        let has_stored = self.stored.figures().is_some_and(|stored| stored.max > 0.0);
        let rows = [("length", &self.length), ("generated", &self.generated), ("expanded", &self.expanded)];
        let rows = rows.into_iter().chain(has_stored.then_some(("stored", &self.stored)));
        for (name, values) in rows.chain([("seconds", &self.seconds)]) {
            let Some(Figures { total, mean, median, max }) = values.figures() else { continue };
            let show = |value: f64| if values.is_micro { format!("{value:.6}") } else { amount(value) };
            line(name, [total, mean, median, max].map(show))?;
        }
        Ok(())
    }
}

/// A count or a mean of counts, with decimals only where they matter.
pub fn amount(value: f64) -> String {
    if value.fract() != 0.0 && value < 1000.0 {
        format!("{value:.2}")
    } else {
        HumanCount(value.round() as u64).to_string()
    }
}
