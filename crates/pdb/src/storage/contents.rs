//! A table's payload, wherever it lies.

use super::buffer::Buffer;
use super::export::Padded;
use super::pages::Pages;
use super::reader::Reader;
use crate::FileError;

#[doc(hidden)]
pub enum Contents {
    Whole(Buffer),
    /// In the bytes of an export.
    InPlace(Padded),
    OnDemand(Pages),
}

impl Contents {
    pub fn on_demand(file: Reader) -> Result<Self, FileError> {
        Pages::new(file).map(Contents::OnDemand)
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Contents::Whole(payload) => payload.len(),
            Contents::InPlace(padded) => padded.payload().len(),
            Contents::OnDemand(pages) => pages.reader().payload_bytes(),
        }
    }

    #[inline]
    pub fn byte(&self, index: usize) -> &u8 {
        match self {
            Contents::Whole(payload) => &payload[index],
            Contents::InPlace(padded) => &padded.payload()[index],
            Contents::OnDemand(pages) => pages.byte(index),
        }
    }

    /// The first read that failed. Nothing derived from the table may be trusted before asking this.
    pub fn fault(&self) -> Option<&FileError> {
        match self {
            Contents::Whole(_) | Contents::InPlace(_) => None,
            Contents::OnDemand(pages) => pages.fault(),
        }
    }

    /// Of a table that is read on demand, how many pages have been read and how many there are.
    pub fn pages_read(&self) -> Option<(usize, usize)> {
        match self {
            Contents::Whole(_) | Contents::InPlace(_) => None,
            Contents::OnDemand(pages) => Some(pages.counts()),
        }
    }
}
