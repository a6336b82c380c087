//! The declaration of one option.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use super::description::{Description, Kind, Value};

/// One option whose value is a `T`. Declare it as a `const`, and a default outside its range
/// fails to compile. [`Options`](super::Options) has an example.
#[derive(Debug)]
pub struct Setting<T: 'static> {
    description: Description,
    choices: &'static [(&'static str, T)],
    /// Turns a value of the description's kind, or none, into a `T`.
    convert: fn(&Self, Option<Value<'_>>) -> T,
}

/// The types of a whole-number [`Setting`]: `u8`, `u16`, `u32`, `u64` and `usize`.
pub trait Whole: TryFrom<u64> + Default {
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
        convert: fn(&Self, Option<Value<'_>>) -> T,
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
        let mut texts = given.into_iter().chain(default.as_deref());
        (self.convert)(self, texts.find_map(|text| self.description.parse(text)))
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
        Self::new(
            name,
            help,
            Kind::Whole {
                default,
                least,
                most,
            },
            |_, value| match value {
                Some(Value::Whole(number)) => T::try_from(number).unwrap_or_default(),
                _ => T::default(),
            },
        )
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
        let mut setting = Self::new(name, help, Kind::Choice(choices), |setting, value| {
            let index = match value {
                Some(Value::Whole(index)) => usize::try_from(index).unwrap_or(0),
                _ => 0,
            };
            setting.choices[index].1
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
        Self::new(name, help, kind, |_, value| match value {
            Some(Value::Text(text)) => text.parse().unwrap_or_default(),
            _ => T::default(),
        })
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
        Self::new(
            name,
            help,
            Kind::Real {
                default,
                least,
                most,
            },
            |_, value| match value {
                Some(Value::Real(number)) => number,
                _ => 0.0,
            },
        )
    }
}

impl Setting<bool> {
    /// `on` or `off`.
    pub const fn switch(name: &'static str, help: &'static str, default: bool) -> Self {
        Self::new(name, help, Kind::Switch { default }, |_, value| {
            matches!(value, Some(Value::Whole(1)))
        })
    }
}

impl Setting<Option<PathBuf>> {
    /// A path, absent by default. The file need not exist.
    pub const fn path(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Path, |_, value| match value? {
            Value::Text(text) => Some(text.into()),
            _ => None,
        })
    }
}

impl Setting<Option<(u32, u32)>> {
    /// Two whole numbers typed as `x,y`, absent by default.
    pub const fn pair(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::Pair, |_, value| match value? {
            Value::Pair(x, y) => Some((x, y)),
            _ => None,
        })
    }
}
