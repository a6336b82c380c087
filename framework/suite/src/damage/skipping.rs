//! Tests that a reader finds the cases after a faulty one.

use std::fmt::Debug;
use std::sync::mpsc;

use statewalk_kit::{Input, Random, ReadError};

use super::Format;
use super::slips::Slip;

/// Writes `files` files and damages each in several ways, one at a time. `read` hands each case of an
/// input to its second argument, and [skips](Input::skip_case) the faulty ones.
///
/// # Panics
/// If a file with a skipped case has a sound one under a wrong number. Also if over one in 25
/// such files loses another case, as some must where the damage is to the line between two.
pub fn assert_faulty_cases_are_skipped<T: PartialEq + Debug + 'static>(
    format: &impl Format,
    files: u64,
    read: impl Fn(&mut Input, &mut dyn FnMut(T)) -> Result<(), ReadError>,
) {
    let reading = |text: &str| {
        let (sound, cases) = mpsc::channel();
        let faulty = sound.clone();
        let input = Input::from_text("file", text);
        let mut input = input.on_fault(move |error| faulty.send(None).map_err(|_| error));
        // An error that ends the reading shows as lost cases.
        drop(read(&mut input, &mut |case| drop(sound.send(Some(case)))));
        cases.try_iter().collect::<Vec<_>>()
    };
    let (mut faults, mut skips, mut losses) = (Vec::new(), 0, 0);
    for seed in 0..files {
        let mut random = Random::new(seed);
        let valid = format.write(&mut random);
        let meant = reading(&valid);
        // A title or a lost line changes where cases end, which no reader can undo.
        for slip in [Slip::Typo, Slip::Remark, Slip::Label, Slip::WrongSize] {
            let damaged = slip.damage(&valid, &mut random);
            let found = reading(&damaged);
            if found.contains(&None) && !meant.contains(&None) {
                skips += 1;
                let pairs = || {
                    found
                        .iter()
                        .zip(meant.iter().map(Some).chain(std::iter::repeat(None)))
                };
                let kept = pairs().filter(|&(case, due)| Some(case) == due).count();
                losses += usize::from(kept + 1 < meant.len());
                if pairs().any(|(case, due)| Some(case) != due && meant.contains(case)) {
                    let marks = found
                        .iter()
                        .map(|case| if case.is_some() { '.' } else { '!' });
                    faults.push(format!(
                        "{slip:?} {} {damaged:?}",
                        marks.collect::<String>()
                    ));
                }
            }
        }
    }
    faults.sort_by_key(String::len);
    let (count, some) = (faults.len(), faults.iter().step_by(faults.len() / 40 + 1));
    let some: Vec<_> = some.map(String::as_str).collect();
    let some = some.join("\n");
    assert!(count == 0, "{count} of {skips} have moved cases:\n{some}");
    assert!(
        skips > 0 && losses * 25 <= skips,
        "{losses} of {skips} lose another case"
    );
}
