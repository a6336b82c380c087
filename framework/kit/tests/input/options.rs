//! Typed options.

use std::path::PathBuf;

use statewalk_kit::{Description, Options, Setting};

const TIMER: Setting<u16> = Setting::whole("timer", "minutes", 6, 1..=65_535);
const WEIGHT: Setting<f64> = Setting::real("weight", "greed", 1.5, 1.0..=f64::INFINITY);
const TABLE: Setting<bool> = Setting::switch("table", "memory", true);
const METRIC: Setting<u8> = Setting::choice("metric", "cost", &[("pushes", 10), ("moves", 20)]);
const MAP: Setting<Option<PathBuf>> = Setting::path("map", "the map");
const FROM: Setting<Option<(u32, u32)>> = Setting::pair("from", "the start");
const ALL: &[Description] = &[
    TIMER.description(),
    WEIGHT.description(),
    TABLE.description(),
    METRIC.description(),
    MAP.description(),
    FROM.description(),
];

fn parse(text: &str) -> Result<Options, String> {
    let pairs = text.split(' ').filter_map(|pair| pair.split_once('='));
    Options::parse(ALL, pairs).map_err(|error| error.to_string())
}

#[test]
fn absent_options_have_their_defaults() {
    let options = parse("").unwrap();
    assert_eq!(
        (
            options.get(&TIMER),
            options.get(&WEIGHT),
            options.get(&TABLE)
        ),
        (6, 1.5, true)
    );
    assert_eq!(
        (options.get(&METRIC), options.get(&MAP), options.get(&FROM)),
        (10, None, None)
    );
    let defaults: Vec<_> = ALL.iter().filter_map(Description::default_value).collect();
    assert_eq!(defaults, ["6", "1.5", "on", "pushes"]);
}

#[test]
fn given_options_have_their_values() {
    let options = parse("timer=65535 weight=2 table=OFF metric=moves map=a.map from=3,4").unwrap();
    assert_eq!(
        (
            options.get(&TIMER),
            options.get(&WEIGHT),
            options.get(&TABLE)
        ),
        (65_535, 2.0, false)
    );
    assert_eq!(
        (options.get(&METRIC), options.get(&FROM)),
        (20, Some((3, 4)))
    );
    assert_eq!(options.get(&MAP), Some("a.map".into()));
    assert!(options.is_given(&TIMER) && !Options::default().is_given(&TIMER));
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (text, cause) in [
        ("tmier=3", "unknown option \"tmier\"; did you mean timer?"),
        ("zzz=3", "the options are: timer, weight"),
        ("timer=3 timer=3", "timer is given twice"),
        (
            "timer=0",
            "timer must be a whole number from 1 to 65535, not \"0\"",
        ),
        ("timer=65536", "from 1 to 65535"),
        ("weight=NaN", "a number of at least 1"),
        ("weight=inf", "a number of at least 1"),
        ("table=2", "on or off"),
        (
            "metric=move",
            "pushes or moves, not \"move\"; did you mean moves?",
        ),
        ("from=3", "x,y"),
        ("map=", "a file's path"),
        ("timer=\u{1b}[2J", r"\u{1b}[2J"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
