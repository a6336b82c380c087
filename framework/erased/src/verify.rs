//! Replaying the moves that a user typed.
//!
//! The text is first read as the puzzle names its moves. Only if that fails is it read more
//! loosely: as letters with counts, or with other words for the directions.

use std::fmt;

use indexmap::IndexSet;
use statewalk::{Cost, Limits, Search, SearchProblem, StopReason, Unfinished};
use statewalk_kit::Scene;

use crate::case::{AnyControls, Case, Move};
use crate::cost::AnyCost;
use crate::exact_cost::ExactCost;
use crate::letters::{Counts, spell_out};
use crate::names::{ALPHABETS, direction, letter};
use crate::value::AnyState;

/// Where typed moves lead.
#[derive(Clone, Debug)]
pub struct Verified {
    /// Whether all are legal, and end in a goal.
    pub is_solved: bool,
    /// The first that is not legal, as it was typed.
    pub illegal: Option<String>,
    /// The moves that could have been made in its place.
    pub legal: Vec<String>,
    /// How many come before that one.
    pub played: usize,
    /// What those cost.
    pub cost: AnyCost,
    /// How many had been played when a goal was first reached.
    pub first_goal: Option<usize>,
    /// The `Debug` form of the state that they lead to.
    pub state: String,
    /// Its [`state_json`](statewalk_kit::Puzzle::state_json).
    pub json: Option<String>,
    /// Its scene.
    pub scene: Scene,
}

/// Why typed moves have no verdict.
#[derive(Clone, Debug, thiserror::Error)]
pub enum VerifyError {
    /// The text is at fault.
    #[error("the moves cannot be read: {0}")]
    Unreadable(String),
    /// A limit was reached, or the rules failed.
    #[error(transparent)]
    Unfinished(#[from] Unfinished),
}

impl dyn Case + '_ {
    /// [`Search::verify`], over the puzzle's [controls](statewalk_kit::Puzzle::controls).
    pub fn verify(&self, text: &str, limits: &Limits) -> Result<Verified, VerifyError> {
        let (case, controls, budget) = (self, &*self.controls(), limits.start());
        let replay = |text: &str, spelling| {
            let player = Player {
                case,
                controls,
                spelling,
            };
            player.replay(text, &budget.left())
        };
        let exact = replay(text, Spelling::Exact)?;
        if exact.illegal.is_none() {
            return Ok(exact);
        }
        let loose = match Spelling::of_letters(text, &exact.legal) {
            Some(spelling) => {
                // With gaps, several letters can be one move.
                let spaced = |it: String| it.chars().flat_map(|it| [it, ' ']).collect::<String>();
                match [Counts::Before, Counts::After].map(|it| spell_out(text, it).map(spaced)) {
                    [Ok(before), Ok(after)] if before != after => {
                        either(replay(&before, spelling)?, replay(&after, spelling)?)?
                    }
                    [Ok(letters), _] | [_, Ok(letters)] => replay(&letters, spelling)?,
                    [Err(fault), _] => return Err(VerifyError::Unreadable(fault)),
                }
            }
            None => replay(&in_plain_words(text), Spelling::PlainWords)?,
        };
        let is_better = loose.illegal.is_none() || loose.played > exact.played;
        Ok(if is_better { loose } else { exact })
    }
}

/// The verdict on a text such as `r2d`, whose counts may stand `before` or `after` their letters.
/// The first is the usual way.
fn either(before: Verified, after: Verified) -> Result<Verified, VerifyError> {
    if before.is_solved || !after.is_solved {
        Ok(before)
    } else if before.illegal.is_some() {
        Ok(after)
    } else {
        let cause = "they solve the case only if each count belongs to the letter before it; \
                     if that is meant, give the last letter a count too";
        Err(VerifyError::Unreadable(cause.to_owned()))
    }
}

/// How the text writes a move.
#[derive(Clone, Copy)]
enum Spelling {
    /// By its name.
    Exact,
    /// By its name [`in_plain_words`].
    PlainWords,
    /// A direction is a letter of this alphabet. A capital means something only in a text that has
    /// both cases, as the second field says.
    Letters([char; 4], bool),
}

/// What judges and other solvers write for the move `action`.
const ACTION_LETTERS: [char; 2] = ['x', 'a'];

impl Spelling {
    /// The spelling of `text`, if it is all letters. `names` are those of some of the moves.
    fn of_letters(text: &str, names: &[String]) -> Option<Self> {
        let has = |is_case: fn(char) -> bool| text.contains(is_case);
        let has_both_cases = has(char::is_lowercase) && has(char::is_uppercase);
        let has_action = names.iter().any(|name| name == "action");
        let fits = |alphabet: &[char; 4]| {
            text.chars().map(|it| it.to_ascii_lowercase()).all(|it| {
                let is_mark = it.is_whitespace() || it.is_ascii_digit() || "*[](),".contains(it);
                is_mark || alphabet.contains(&it) || has_action && ACTION_LETTERS.contains(&it)
            })
        };
        let is_letter = |name: &String| name.len() == 1 && name.starts_with(char::is_alphabetic);
        // Digits and brackets repeat only letters. Other names may hold them.
        let takes_letters = |name: &String| is_letter(name) || direction(name).is_some();
        match ALPHABETS.into_iter().find(fits) {
            Some(alphabet) if names.is_empty() || names.iter().any(takes_letters) => {
                Some(Self::Letters(alphabet, has_both_cases))
            }
            _ => (!names.is_empty() && names.iter().all(is_letter)).then_some(Self::Exact),
        }
    }

    /// The ways to write the move `name`, which is one of `all`.
    fn of(self, name: &str, all: &[Move]) -> Vec<String> {
        let both_cases = |letter: char| [letter, letter.to_ascii_uppercase()].map(String::from);
        match self {
            Self::PlainWords => vec![in_plain_words(name)],
            Self::Letters(alphabet, _) if name.contains('\n') => {
                let line = |line| letter(line, alphabet).map_or(line.to_owned(), String::from);
                let letters = name.lines().map(line).collect::<Vec<_>>().join("\n");
                vec![name.to_owned(), letters.to_uppercase(), letters]
            }
            Self::Letters(..) if name == "action" => ACTION_LETTERS.map(both_cases).concat(),
            Self::Letters(alphabet, has_both_cases) => {
                let Some(spellings) = letter(name, alphabet).map(both_cases) else {
                    return vec![name.to_owned()];
                };
                let minds_case = has_both_cases && spellings.iter().any(|it| it == name);
                // Where `r` and `R` can both be made, each is only itself.
                let is_free = |it: &String| !minds_case && all.iter().all(|other| other.0 != *it);
                let spellings = spellings.into_iter();
                spellings.filter(|it| it == name || is_free(it)).collect()
            }
            Self::Exact => vec![name.to_owned()],
        }
    }
}

/// `text` with one word for each direction. A single letter may be a piece, so it stays.
fn in_plain_words(text: &str) -> String {
    let is_gap = |it: char| it.is_whitespace() || it == ',';
    let plain = |word: &str| {
        let way = direction(word).filter(|_| word.chars().nth(1).is_some());
        way.unwrap_or(word).to_owned()
    };
    let line = |line: &str| line.split(is_gap).map(plain).collect::<Vec<_>>().join(" ");
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// A puzzle with the moves that a player makes.
struct Player<'a> {
    case: &'a dyn Case,
    controls: &'a dyn AnyControls,
    spelling: Spelling,
}

impl Player<'_> {
    fn replay(&self, text: &str, limits: &Limits) -> Result<Verified, Unfinished> {
        let verification = Search::new(self).limits(limits).verify(text)?;
        let (route, illegal) = (verification.route(), verification.illegal());
        let (situations, names) = (route.states(), route.actions());
        let first_goal = situations.iter().position(|it| self.is_goal(it));
        let end = &situations[names.len()];
        let last = self.controls.state(end);
        let moves = illegal.into_iter().flat_map(|_| self.controls.moves(end));
        let legal = moves.filter(|&(.., cost)| cost <= ExactCost::MAX);
        let legal: IndexSet<_> = legal.map(|(name, ..)| name.replace('\n', " ")).collect();
        Ok(Verified {
            is_solved: verification.is_solved(),
            illegal: illegal.map(|it| it.typed().to_owned()),
            legal: legal.into_iter().collect(),
            played: listed(names),
            cost: route.cost().number(),
            first_goal: first_goal.map(|index| listed(&names[..index])),
            state: format!("{last:?}"),
            json: self.case.state_json(&last),
            scene: self.case.scene(&last),
        })
    }
}

/// How many moves `solve` lists for these.
fn listed(names: &[Name]) -> usize {
    names.iter().map(|name| name.0.lines().count()).sum()
}

#[derive(Clone)]
struct Name(String);

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The replay takes one pair of quotes off, and the name may have its own.
        write!(formatter, "\"{}\"", self.0.replace('\n', " "))
    }
}

impl SearchProblem for Player<'_> {
    type State = AnyState;
    type Action = Name;
    type Cost = ExactCost;

    fn starts(&self) -> impl IntoIterator<Item = AnyState> {
        self.case.starts().map(|start| self.controls.start(&start))
    }

    fn is_goal(&self, situation: &AnyState) -> bool {
        self.case.is_goal(&self.controls.state(situation))
    }

    fn successors(&self, situation: &AnyState, mut emit: impl FnMut(Name, AnyState, ExactCost)) {
        let moves = self.controls.moves(situation);
        for (name, next, cost) in &moves {
            for spelt in self.spelling.of(name, &moves) {
                emit(Name(spelt), next.clone(), *cost);
            }
        }
    }

    fn failure(&self) -> Option<String> {
        self.case.failure()
    }

    fn begin(&self, limits: &Limits) {
        self.case.begin(limits);
    }

    fn stop_reason(&self) -> Option<StopReason> {
        self.case.stop_reason()
    }

    fn heap_bytes(&self, situation: &AnyState) -> usize {
        situation.box_bytes() + self.case.heap_bytes(&self.controls.state(situation))
    }
}
