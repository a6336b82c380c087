//! Reading collections: plain text (XSB and `.sok`), and XML (`.slc`).

mod block;
mod line;
mod plan;
mod rows;
mod slc;
mod square;
mod text;
mod titles;

pub(crate) use plan::{MOST_BOXES, Plan};
pub(crate) use rows::LONGEST_SIDE;
pub use square::Square;
use statewalk_kit::{Input, ReadError};

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// Takes a level's title, and its plan or its fault.
type Take<'a> = &'a mut dyn FnMut(&Input, String, Result<Plan>) -> Result<()>;

const NO_LEVEL: &str =
    "there is no level here; a level is drawn with # @ $ and ., unless --symbols names others";

/// Calls `take` with each level and its title, which may be empty.
pub(crate) fn collection(
    input: &mut Input,
    mut take: impl FnMut(String, Plan) -> Result<()>,
) -> Result<()> {
    let mut is_empty = true;
    let mut take = |input: &Input, title, plan: Result<Plan>| {
        is_empty = false;
        let plan = plan.inspect(|plan| input.drawn(|| plan.drawing()));
        plan.map_or_else(|error| input.skip_case(error), |plan| take(title, plan))
    };
    slc::declare(input)?;
    let kinds = line::Kinds::new(input)?;
    text::levels(input, &kinds, &mut take)?;
    // Plain text ends where XML begins.
    slc::levels(input, &kinds, &mut take)?;
    if is_empty {
        return Err(input.file_error(NO_LEVEL));
    }
    Ok(())
}
