//! A puzzle from outside, with every optional part and some deliberate faults.

use std::thread;
use std::time::Duration;

use statewalk::engines::Bfs;
use statewalk::{Context, Guarantee, Solution, Verdict};
use statewalk_kit::prelude::*;
use statewalk_kit::{EngineSet, Plugins};

pub(crate) fn registry() -> Registry<impl Plugins> {
    Registry::new()
        .with::<Fork<u128>>()
        .with::<Hoard>()
        .with::<Slow>()
        .with_engines(Outside)
}

/// Two steps that cost `step` each, or a leap that costs three times that. Each line of input is
/// `STEP TITLE`; a step with a point makes a case of another type.
struct Fork<C> {
    step: C,
    overestimates: bool,
}

const LIE: Setting<bool> = Setting::switch("lie", "whether the heuristic overestimates", false);

impl<C: Cost> SearchProblem for Fork<C> {
    type State = u8;
    type Action = &'static str;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [0]
    }

    fn is_goal(&self, &state: &u8) -> bool {
        state == 2
    }

    fn successors(&self, &state: &u8, mut emit: impl FnMut(&'static str, u8, C)) {
        if state == 0 {
            emit(
                "leap",
                2,
                self.step
                    .saturating_add(self.step)
                    .saturating_add(self.step),
            );
        }
        if state < 2 {
            emit("step", state + 1, self.step);
        }
    }

    fn heuristic(&self, &state: &u8) -> C {
        if self.overestimates && state == 1 {
            C::from_f64(99.0)
        } else {
            C::ZERO
        }
    }
}

impl<C: Cost> Puzzle for Fork<C> {
    const NAME: &str = "fork";
    const OPTIONS: &[Description] = &[LIE.description()];

    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        let overestimates = options.get(&LIE);
        while let Some(line) = input.line()? {
            let (step, title) = line.text().split_once(' ').unwrap_or((line.text(), ""));
            match step.parse::<u128>() {
                Ok(step) => cases.push_titled(
                    title,
                    Fork {
                        step,
                        overestimates,
                    },
                )?,
                Err(_) => cases.push(Fork {
                    step: step.parse::<f64>().unwrap(),
                    overestimates,
                })?,
            }
        }
        Ok(())
    }

    fn default_engine(&self) -> &'static str {
        "picky"
    }

    fn warning(&self, _: &Outcome<Self>) -> Option<String> {
        (self.step == C::ZERO).then(|| "steps are \u{1b}[1mfree".to_owned())
    }

    fn engines(engines: &mut Engines<Self>) {
        let picky = EngineEntry::new("picky", "waits, then searches", |_| {
            statewalk::engines::Dijkstra::new()
        })
        .suits(|case: &Self| {
            (case.step.to_f64() < 10.0)
                .then_some(())
                .ok_or("steps are dear".to_owned())
        })
        .prepare_within(|_, case, _| {
            if case.step.to_key() == Some(7) {
                thread::sleep(Duration::from_secs(1));
            }
            Ok(())
        });
        engines.add(picky);
    }
}

/// An endless line of states that each own memory, and do not say so.
struct Hoard;

impl SearchProblem for Hoard {
    type State = (u64, Box<[u64; 256]>);
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [(0, Box::new([1; 256]))]
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut((), Self::State, u32)) {
        emit((), (state.0 + 1, state.1.clone()), 1);
    }
}

impl Puzzle for Hoard {
    const NAME: &str = "hoard";

    fn read(_: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        cases.push(Hoard)?;
        cases.push(Hoard)
    }
}

/// A line of states. Each line of input says how to prepare it, or that it has no goal.
struct Slow(String);

impl SearchProblem for Slow {
    type State = u64;
    type Action = ();
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn is_goal(&self, &state: &u64) -> bool {
        self.0 != "hopeless" && state == 2000
    }

    fn successors(&self, &state: &u64, mut emit: impl FnMut((), u64, f64)) {
        assert!(self.0 != "bad rules", "a fault in the rules");
        if self.0 == "hopeless" || state < 2000 {
            emit((), state + 1, 1.0);
        }
    }

    fn stop_reason(&self) -> Option<statewalk::StopReason> {
        (self.0 == "heavy move").then_some(statewalk::StopReason::Memory)
    }

    fn heuristic(&self, _: &u64) -> f64 {
        if self.0 == "hopeless" {
            f64::INFINITY
        } else {
            0.0
        }
    }
}

impl Puzzle for Slow {
    const NAME: &str = "slow";

    fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
        while let Some(line) = input.line()? {
            match line.text() {
                "bad reader" => panic!("a fault in the reader"),
                "stuck reader" => thread::sleep(Duration::from_secs(600)),
                "greedy reader" => {
                    let fill = |_| {
                        thread::sleep(Duration::from_millis(2));
                        vec![1_u8; 1 << 20]
                    };
                    std::hint::black_box((0..400).map(fill).collect::<Vec<_>>());
                }
                _ => {}
            }
            cases.push(Self(line.text().to_owned()))?;
        }
        Ok(())
    }

    fn prepare(&mut self, preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        match self.0.as_str() {
            "endless" => loop {
                preparation.test(0)?;
            },
            "shared" => preparation.shared(|_| thread::sleep(Duration::from_secs(1))),
            "huge" => preparation.test(1 << 30)?,
            "refused" => return Err(PrepareError::new("it cannot be done")),
            _ => {}
        }
        Ok(preparation.test(0)?)
    }
}

struct Outside;

impl EngineSet for Outside {
    fn add_to<P: Puzzle>(engines: &mut Engines<P>) {
        engines.add(EngineEntry::new("everywhere", "for every puzzle", |_| {
            Bfs::new()
        }));
        if let Some(engines) = engines.of::<Fork<u128>>() {
            engines.add(EngineEntry::new("cheat", "makes its route up", |_| Cheat));
        }
    }
}

struct Cheat;

impl Engine<Fork<u128>> for Cheat {
    fn search(&mut self, _: &mut Context<'_, Fork<u128>>) -> Verdict<Fork<u128>> {
        Ok(Some(Solution::new(
            Route::new(vec![0, 2], vec!["fly"], 1),
            Guarantee::Optimal,
        )))
    }
}
