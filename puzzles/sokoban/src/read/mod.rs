//! Reading collections: plain text (XSB and `.sok`), and XML (`.slc`).

mod block;
mod drawing;
mod kind;
mod rows;
mod slc;
mod square;
mod text;
mod titles;

pub(crate) use drawing::{Drawing, MOST_BOXES};
pub(crate) use rows::LONGEST_SIDE;
pub use square::Square;
use statewalk_kit::{Input, ReadError};

/// Takes a level's title, and its drawing or its fault.
type Take<'a> =
    &'a mut dyn FnMut(&Input, String, Result<Drawing, ReadError>) -> Result<(), ReadError>;

/// Calls `take` with each level and its title, which may be empty.
pub(crate) fn collection(
    input: &mut Input,
    mut take: impl FnMut(String, Drawing) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut is_empty = true;
    let mut take = |input: &Input, title, drawing: Result<Drawing, _>| {
        is_empty = false;
        match drawing {
            Ok(drawing) => {
                input.drawn(|| {
                    let legend = square::legend().floor(' ');
                    statewalk_kit::Drawing::new(
                        square::symbols(&drawing.squares),
                        &legend,
                        drawing.span.clone(),
                    )
                });
                take(title, drawing)
            }
            Err(error) => input.skip_case(error),
        }
    };
    slc::declare(input)?;
    let kinds = kind::Kinds::new(input)?;
    text::levels(input, &kinds, &mut take)?;
    // Plain text ends where XML begins.
    slc::levels(input, &kinds, &mut take)?;
    if is_empty {
        return Err(input.file_error("there is no level here; a level is drawn with # @ $ and ., unless --symbols names others"));
    }
    Ok(())
}
