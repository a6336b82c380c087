//! What an option accepts, with its Rust type erased.

use std::fmt;

use crate::nearest_name;
use crate::text::quoted;

/// An option's name, help, default and allowed values, from
/// [`Setting::description`](super::Setting::description).
#[derive(Clone, Copy)]
pub struct Description {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Whole {
        default: u64,
        least: u64,
        most: u64,
    },
    Real {
        default: f64,
        least: f64,
        most: f64,
    },
    Switch {
        default: bool,
    },
    Choice(&'static dyn Choices),
    Parsed {
        names: &'static [&'static str],
        others: &'static str,
        accepts: fn(&str) -> bool,
    },
    Path,
    Pair,
}

/// The names of a list of choices, whatever they stand for.
pub(super) trait Choices: Sync {
    fn names(&self) -> Vec<&'static str>;
}

impl<T: Sync, const N: usize> Choices for [(&'static str, T); N] {
    fn names(&self) -> Vec<&'static str> {
        self.iter().map(|(name, _)| *name).collect()
    }
}

impl Description {
    /// The key in `key=value`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What the option does, in a phrase.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    /// The default as a user would type it, or `None` if the option may be absent.
    pub fn default_value(&self) -> Option<String> {
        match self.kind {
            Kind::Whole { default, .. } => Some(default.to_string()),
            Kind::Real { default, .. } => Some(default.to_string()),
            Kind::Switch { default } => Some(if default { "on" } else { "off" }.to_owned()),
            Kind::Choice(choices) => Some(choices.names()[0].to_owned()),
            Kind::Parsed { names, .. } => Some(names[0].to_owned()),
            Kind::Path | Kind::Pair => None,
        }
    }

    /// The allowed values in words, such as `a whole number from 1 to 9`.
    pub fn allowed(&self) -> String {
        match self.kind {
            Kind::Whole { least, most, .. } => format!("a whole number from {least} to {most}"),
            Kind::Real { least, most, .. } if most >= f64::MAX => {
                format!("a number of at least {least}")
            }
            Kind::Real { least, most, .. } => format!("a number from {least} to {most}"),
            Kind::Switch { .. } => "on or off".to_owned(),
            Kind::Choice(choices) => crate::text::listed(&choices.names(), "or"),
            Kind::Parsed { names, others, .. } => format!("{} or {others}", names.join(", ")),
            Kind::Path => "a file's path".to_owned(),
            Kind::Pair => "two whole numbers, as x,y".to_owned(),
        }
    }

    pub(super) fn accepts(&self, text: &str) -> bool {
        match self.kind {
            Kind::Whole { least, most, .. } => {
                text.parse().is_ok_and(|it| (least..=most).contains(&it))
            }
            Kind::Real { least, most, .. } => {
                (text.parse()).is_ok_and(|it: f64| it.is_finite() && (least..=most).contains(&it))
            }
            Kind::Switch { .. } => switch(text).is_some(),
            Kind::Choice(choices) => choices
                .names()
                .iter()
                .any(|it| it.eq_ignore_ascii_case(text)),
            Kind::Parsed { accepts, .. } => accepts(text),
            Kind::Path => !text.is_empty(),
            Kind::Pair => pair(text).is_some(),
        }
    }

    /// Why `text` is not a value of this option.
    pub(super) fn refusal(&self, text: &str) -> String {
        let nearest = match self.kind {
            Kind::Choice(choices) => nearest_name(text, choices.names()),
            Kind::Parsed { names, .. } => nearest_name(text, names.iter().copied()),
            _ => None,
        };
        let hint = nearest.map_or_else(String::new, |name| format!("; did you mean {name}?"));
        format!(
            "{} must be {}, not {}{hint}",
            self.name,
            self.allowed(),
            quoted(text)
        )
    }
}

pub(super) fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

pub(super) fn pair(text: &str) -> Option<(u32, u32)> {
    let (x, y) = text.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}

impl fmt::Debug for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.name, self.allowed())
    }
}
