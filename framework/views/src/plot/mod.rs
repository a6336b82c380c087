//! The usual plots of a comparison, as SVG.
//!
//! They use attributes and no style sheet, so that converters and drawing programs keep their look.

mod axis;
mod figure;
mod kinds;
mod series;

pub use figure::Figure;
pub(crate) use figure::Sign;
pub(crate) use kinds::{anytime_profiles, solved_profile};
pub use kinds::{overviews, versus};
pub(crate) use series::places;
pub use series::{Measure, Point, Series};
