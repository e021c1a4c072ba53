//! What the charts share. All their text is numbers and fixed names, so none needs escaping.

use std::fmt::{self, Write};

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
