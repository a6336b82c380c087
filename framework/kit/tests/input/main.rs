//! The input side of the kit: text, legends, grids, options and random numbers.

mod grid;
mod legend;
mod options;
mod random;
mod scatter;
mod text;
