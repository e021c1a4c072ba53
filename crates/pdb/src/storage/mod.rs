//! Tables in memory and on disk.

pub mod buffer;
pub mod contents;
pub mod draft;
pub mod export;
pub mod format;
pub mod pages;
pub mod reader;
pub mod store;
