//! Criterion's arguments, for a benchmark that prints a table of its own and gets them too.

use std::env;

/// Criterion's options that take no value.
const SWITCHES: &str = "--bench --test --list --exact --quick --quiet --verbose -v --noplot -n \
                        --discard-baseline --ignored --include-ignored --nocapture --show-output";

/// Whether `switch` was given.
pub fn has(switch: &str) -> bool {
    env::args().any(|word| word == switch)
}

/// Whether the benchmarks only have to show that they run, as under `cargo test --benches`.
pub fn is_trial() -> bool {
    !has("--bench") || has("--test")
}

/// `full`, or in a trial `small`, which an unoptimised build gets through quickly.
pub fn sized<T>(full: T, small: T) -> T {
    if is_trial() { small } else { full }
}

/// The word that chooses benchmarks. An option's value, such as a baseline's name, is none.
pub fn filter() -> Option<String> {
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        let is_bare = word.len() == 2 || word.starts_with("--") && !word.contains('=');
        if !word.starts_with('-') {
            return Some(word);
        } else if is_bare && SWITCHES.split(' ').all(|switch| switch != word) {
            words.next();
        }
    }
    None
}

/// Whether the benchmark with this `name` is to be measured.
pub fn choose(name: &str) -> bool {
    !has("--list") && !has("--load-baseline") && filter().is_none_or(|word| name.contains(&word))
}
