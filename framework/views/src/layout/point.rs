//! Places and steps on a picture.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// Across and down. It prints as SVG takes it, to three decimals at most.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize)]
pub(crate) struct Point(pub(crate) f64, pub(crate) f64);

impl Point {
    pub(crate) fn length(self) -> f64 {
        self.0.hypot(self.1)
    }

    /// The step of length one in this direction.
    pub(crate) fn unit(self) -> Self {
        self * self.length().max(f64::EPSILON).recip()
    }

    /// A quarter turn clockwise.
    pub(crate) fn right(self) -> Self {
        Self(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let [x, y] = [self.0, self.1].map(|it| (it * 1e3).round() / 1e3 + 0.0);
        write!(formatter, "{x} {y}")
    }
}
