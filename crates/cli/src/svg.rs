//! What the charts share. All their text is numbers and fixed names, so none needs escaping.

use std::fmt::{self, Display, Write};
use std::path::Path;

use anyhow::Context;

use crate::status;

const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#222}.title{font-size:14px;font-weight:600}\
    .head{font-weight:600}.faint{fill:#666}line{stroke:#ddd}";

/// Starts a chart on white, with these rules of its own.
pub fn open(out: &mut impl Write, width: usize, height: usize, title: &str, style: &str) -> fmt::Result {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    writeln!(out, "<title>{title}</title>\n<style>{STYLE}{style}</style>")?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

pub fn text(out: &mut impl Write, class: &str, x: usize, y: usize, words: &str) -> fmt::Result {
    let class = if class.is_empty() { String::new() } else { format!(r#" class="{class}""#) };
    writeln!(out, r#"<text{class} x="{x}" y="{y}">{words}</text>"#)
}

/// Writes a chart's file, or without a chart warns that there was no `item` to draw.
pub fn save(path: &Path, chart: Option<impl Display>, item: &str) -> anyhow::Result<()> {
    let Some(chart) = chart else {
        status::warn(format_args!("no {item} to draw, so {path:?} was not written"));
        return Ok(());
    };
    std::fs::write(path, chart.to_string()).with_context(|| format!("cannot write {path:?}"))
}
