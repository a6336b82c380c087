//! The declaration of one option.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use super::description::{Description, Kind, pair, switch};

/// One option whose value is a `T`. Declare it as a `const`, and a default outside its range
/// fails to compile. [`Options`](super::Options) has an example.
#[derive(Debug)]
pub struct Setting<T: 'static> {
    description: Description,
    choices: &'static [(&'static str, T)],
    /// Turns a text that the description accepts, or an empty one, into a `T`.
    convert: fn(&Self, &str) -> T,
}

/// The types of a whole-number [`Setting`]: `u8`, `u16`, `u32`, `u64` and `usize`.
pub trait Whole: FromStr + Default {
    /// The highest value.
    const MOST: u64;
}

macro_rules! whole {
    ($($type:ty),*) => {$(
        impl Whole for $type {
            const MOST: u64 = u64::MAX >> (64 - <$type>::BITS);
        }
    )*};
}
whole!(u8, u16, u32, u64, usize);

impl<T> Setting<T> {
    const fn new(
        name: &'static str,
        help: &'static str,
        kind: Kind,
        convert: fn(&Self, &str) -> T,
    ) -> Self {
        Self {
            description: Description { name, help, kind },
            choices: &[],
            convert,
        }
    }

    /// This option without its type, to be listed and parsed beside others.
    pub const fn description(&self) -> Description {
        self.description
    }

    pub(super) fn value(&self, given: Option<&str>) -> T {
        let default = self.description.default_value();
        let given = given.filter(|text| self.description.accepts(text));
        (self.convert)(self, given.or(default.as_deref()).unwrap_or_default())
    }

    /// A whole number in `range`.
    ///
    /// # Panics
    /// If `default` is outside `range`, or `range` does not fit in a `T`.
    pub const fn whole(
        name: &'static str,
        help: &'static str,
        default: u64,
        range: RangeInclusive<u64>,
    ) -> Self
    where
        T: Whole,
    {
        let (least, most) = (*range.start(), *range.end());
        assert!(
            least <= default && default <= most,
            "the default is outside the range"
        );
        assert!(most <= T::MOST, "the range does not fit the type");
        let kind = Kind::Whole {
            default,
            least,
            most,
        };
        Self::new(name, help, kind, |_, text| text.parse().unwrap_or_default())
    }

    /// One of `choices`, each a name and what it stands for. The first is the default.
    ///
    /// # Panics
    /// If there are no choices.
    pub const fn choice<const N: usize>(
        name: &'static str,
        help: &'static str,
        choices: &'static [(&'static str, T); N],
    ) -> Self
    where
        T: Copy + Sync,
    {
        assert!(N > 0, "there are no choices");
        let mut setting = Self::new(name, help, Kind::Choice(choices), |setting, text| {
            let chosen = setting
                .choices
                .iter()
                .find(|it| it.0.eq_ignore_ascii_case(text));
            chosen.unwrap_or(&setting.choices[0]).1
        });
        setting.choices = choices;
        setting
    }

    /// Whatever a `T` is parsed from: one of `names`, of which the first is the default, or
    /// `others`, which describes the rest in a phrase.
    ///
    /// # Panics
    /// If there are no names.
    pub const fn parsed(
        name: &'static str,
        help: &'static str,
        names: &'static [&'static str],
        others: &'static str,
    ) -> Self
    where
        T: FromStr + Default,
    {
        assert!(!names.is_empty(), "there are no names");
        let accepts = |text: &str| text.parse::<T>().is_ok();
        let kind = Kind::Parsed {
            names,
            others,
            accepts,
        };
        Self::new(name, help, kind, |_, text| text.parse().unwrap_or_default())
    }
}

impl Setting<f64> {
    /// A finite number in `range`, which may end at `f64::INFINITY`.
    ///
    /// # Panics
    /// If `default` is not a finite number in `range`.
    pub const fn real(
        name: &'static str,
        help: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Self {
        let (least, most) = (*range.start(), *range.end());
        let inside = default.is_finite() && least <= default && default <= most;
        assert!(inside, "the default is outside the range");
        let kind = Kind::Real {
            default,
            least,
            most,
        };
        Self::new(name, help, kind, |_, text| text.parse().unwrap_or_default())
    }
}

impl Setting<bool> {
    /// `on` or `off`.
    pub const fn switch(name: &'static str, help: &'static str, default: bool) -> Self {
        Self::new(name, help, Kind::Switch { default }, |_, text| {
            switch(text) == Some(true)
        })
    }
}

impl Setting<Option<PathBuf>> {
    /// A path, absent by default. The file need not exist.
    pub const fn path(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Path, |_, text| {
            (!text.is_empty()).then(|| text.into())
        })
    }
}

impl Setting<Option<(u32, u32)>> {
    /// Two whole numbers typed as `x,y`, absent by default.
    pub const fn pair(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Pair, |_, text| pair(text))
    }
}
