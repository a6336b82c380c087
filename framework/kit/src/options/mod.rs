//! Typed options for puzzles, engines and generators.

mod description;
mod setting;

pub use description::Description;
pub use setting::Setting;

use crate::names::unknown;

/// The values that a user gave to some [`Setting`]s, all checked. The default gives none.
///
/// ```
/// use statewalk_kit::{Options, Setting};
///
/// const TIMER: Setting<u16> = Setting::whole("timer", "minutes on the bomb", 6, 1..=65_535);
///
/// let options = Options::parse(&[TIMER.description()], [("timer", "9")])?;
/// assert_eq!(options.get(&TIMER), 9);
/// assert_eq!(Options::default().get(&TIMER), 6);
/// # Ok::<(), statewalk_kit::OptionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    given: Vec<(&'static str, String)>,
}

/// Why [`Options::parse`] refused its pairs. The message is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl Options {
    /// Checks each `(name, value)` pair against the options that exist.
    ///
    /// # Errors
    /// If a name is unknown or repeated, or a value is not one that its option takes.
    pub fn parse(
        descriptions: &[Description],
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, OptionError> {
        let mut options = Self::default();
        for (name, value) in pairs {
            let (name, value) = (name.as_ref().trim(), value.as_ref().trim());
            let known = descriptions.iter().find(|known| known.name() == name);
            let names = descriptions.iter().map(Description::name);
            let description = known.ok_or_else(|| OptionError(unknown("option", name, names)))?;
            if options.text(name).is_some() {
                return Err(OptionError(format!("the option {name} is given twice")));
            }
            if !description.accepts(value) {
                return Err(OptionError(description.refusal(value)));
            }
            options.given.push((description.name(), value.to_owned()));
        }
        Ok(options)
    }

    /// The value given for `setting`, or else its default. Call it once, outside any hot loop.
    pub fn get<T>(&self, setting: &Setting<T>) -> T {
        setting.value(self.text(setting.description().name()))
    }

    /// Whether the user gave `setting` a value, even its default one.
    pub fn is_given<T>(&self, setting: &Setting<T>) -> bool {
        self.text(setting.description().name()).is_some()
    }

    /// The value of each option, given or default. For the framework's own crates only.
    #[doc(hidden)]
    pub fn in_force(
        &self,
        descriptions: &[Description],
    ) -> impl Iterator<Item = (&'static str, String)> {
        descriptions.iter().filter_map(|option| {
            let given = self.text(option.name()).map(str::to_owned);
            Some((option.name(), given.or_else(|| option.default_value())?))
        })
    }

    /// What the user gave the option `name`.
    fn text(&self, name: &str) -> Option<&str> {
        let pair = self.given.iter().find(|(given, _)| *given == name);
        pair.map(|(_, value)| value.as_str())
    }
}
