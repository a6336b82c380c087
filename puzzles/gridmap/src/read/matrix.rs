//! Reading a map that is a matrix of numbers.

use statewalk_kit::{Field, Input, Line};

use super::Result;
use crate::ground::MAX_SIDE;
use crate::{Map, Terrain, costs};

pub(super) const UNEXPLAINED: &str = "this is a matrix of numbers; add --set cells=walls if 0 is \
    floor and the rest are walls, or --set cells=costs if each is a cell's cost and 0 a wall";

pub(super) const GAP: &str = "this could be more of the matrix above, or another; remove the blank \
    line, or put a title between the two";

/// How many numbers `line` has, if it has nothing else but perhaps the brackets of a list.
pub(super) fn numbers_in(line: Line<'_>) -> Option<usize> {
    let text = line.text();
    let words = text[text.find('[').unwrap_or(0)..].split(|it| " \t,;\"[]{}()".contains(it));
    let mut words = words.filter(|word| !word.is_empty());
    words.try_fold(0, |count, word| word.parse::<f64>().ok().map(|_| count + 1))
}

/// Reads the next matrix, whose numbers are costs or else mark walls.
pub(super) fn read_map(input: &mut Input, are_costs: bool) -> Result<Option<Map>> {
    let (mut place, mut packed) = (None, None);
    let numbers = input.matrix(|field| {
        place.get_or_insert(field.place());
        packed = packed.or(could_be_packed(field.text()).then_some(field.place()));
        if are_costs { cost(field) } else { field.real() }
    })?;
    let (Some(numbers), Some(place)) = (numbers, place) else {
        return Ok(None);
    };
    if let Some(place) = packed.filter(|_| numbers.columns() == 1) {
        let cause = "this could be one cell or a row of them; put spaces or commas between cells";
        return Err(input.error(place, cause));
    }
    let width = numbers.columns() as usize;
    if input.skip_blank_lines()?
        && let Some(line) = input.peek_line()?
        && numbers_in(line) == Some(width)
        && !line.text().contains("[[")
    {
        return Err(line.error(GAP));
    }
    let terrain = |&number: &f64| [Terrain::Land, Terrain::Wall][usize::from(number != 0.0)];
    let map = if are_costs {
        Map::with_costs(numbers)
    } else {
        Map::new(numbers.map(terrain))
    };
    let too_long = format!("a side is over the limit of {MAX_SIDE} cells");
    map.map(Some).ok_or_else(|| input.error(place, too_long))
}

fn could_be_packed(number: &str) -> bool {
    let is_digits = number.bytes().all(|byte| byte.is_ascii_digit());
    is_digits && number.len() > if number.starts_with('0') { 1 } else { 3 }
}

fn cost(field: Field<'_>) -> Result<f64> {
    let (cost, (least, most)) = (field.real()?, costs::RANGE.into_inner());
    if cost == 0.0 || costs::RANGE.contains(&cost) {
        return Ok(cost);
    }
    let fault = ["out of range", "negative"][usize::from(cost < 0.0)];
    let range = format!("a cell costs from {least} to {most}, and a wall is 0");
    Err(field.error(format!("this cost is {fault}; {range}")))
}
