//! The plugin trait.

use std::io::Write;

use statewalk::{Cost, Outcome, Route, SearchProblem};

use super::controls::Controls;
use crate::scene::{guess, locate, move_name};
use crate::{
    Backdrop, Description, Engines, GenerateError, Generation, Input, Options, Position,
    Preparation, PrepareError, Random, ReadError, Scene,
};

/// A search problem that can be read from text, and so gets every command.
///
/// One value is one case. Only [`NAME`](Self::NAME) and [`read`](Self::read) are required.
///
/// ```
/// use statewalk_kit::prelude::*;
///
/// /// From 1 to the target, by adding one or doubling.
/// struct Doubling(u32);
///
/// impl SearchProblem for Doubling {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> {
///         [1]
///     }
///
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == self.0
///     }
///
///     fn successors(&self, &number: &u32, mut emit: impl FnMut(&'static str, u32, u32)) {
///         if number < self.0 {
///             emit("add", number + 1, 1);
///             emit("double", number.saturating_mul(2), 1);
///         }
///     }
/// }
///
/// impl Puzzle for Doubling {
///     const NAME: &str = "doubling";
///
///     fn read(input: &mut Input, _: &Options, cases: &mut impl Cases) -> Result<(), ReadError> {
///         while let Some(line) = input.line()? {
///             for target in line.numbers()? {
///                 cases.push(Doubling(target))?;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let cases = statewalk_kit::read_text::<Doubling>("100 7", &[])?;
/// let mut engine = statewalk_kit::engine::<Doubling>("idastar:table=off")?;
/// assert_eq!(engine.solve(&cases[0])?.cost(), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Puzzle:
    SearchProblem<State: Send + Sync + 'static, Action: Send + Sync> + Send + Sync + Sized + 'static
{
    /// What a user types to choose this puzzle: lower case, with hyphens between words.
    const NAME: &str;

    /// What the puzzle is, in one line.
    const ABOUT: &str = "";

    /// The name and the text of each file that the playground offers. A name may be followed by the
    /// options that its file needs, as in `harbour.map --set from=0,3`.
    const SAMPLES: &[(&str, &str)] = &[];

    /// The options that [`read`](Self::read) takes.
    const OPTIONS: &[Description] = &[];

    /// The options that [`generate`](Self::generate) takes beside [`OPTIONS`](Self::OPTIONS).
    const GENERATOR_OPTIONS: &[Description] = &[];

    /// Reads `input` to its end, and hands each case to `cases` as soon as it is whole.
    ///
    /// # Errors
    ///
    /// If the input is bad. An error from `cases` must be passed on: it ends the reading.
    fn read(input: &mut Input, options: &Options, cases: &mut impl Cases) -> Result<(), ReadError>;

    /// Builds the tables that make this case quick to search, which [`read`](Self::read) should not.
    ///
    /// It is called once for each case that will be searched, in the order of the input, and
    /// counts towards the case's time limit. Without it, and after an error, the case must still
    /// keep its promises. [`read_text`](crate::read_text) and its relatives call it with no limits.
    ///
    /// # Errors
    ///
    /// If a limit of `preparation` is reached, or the user asked for tables that cannot be had.
    #[inline]
    fn prepare(&mut self, _preparation: &mut Preparation<'_>) -> Result<(), PrepareError> {
        Ok(())
    }

    /// Whether [`prepare`](Self::prepare) changes what a move is. If not, a command that only
    /// follows moves, such as `explore`, skips it. If so, `verify` and `play` skip it, and
    /// [`moves`](Self::moves) should list those of the case as it was read.
    fn prepares_moves(&self) -> bool {
        false
    }

    /// Stands in for [`prepare`](Self::prepare) where routes are counted or listed, so it must keep
    /// every route of the case as it was read. The default prepares unless that
    /// [changes the moves](Self::prepares_moves).
    ///
    /// # Errors
    ///
    /// As for `prepare`.
    fn prepare_for_routes(
        &mut self,
        preparation: &mut Preparation<'_>,
    ) -> Result<(), PrepareError> {
        if self.prepares_moves() {
            return Ok(());
        }
        self.prepare(preparation)
    }

    /// What options such as `heuristic=auto` came to for this case, once it is prepared. `compare`
    /// shows them, since they may differ from case to case.
    fn chosen_options(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The engine for this case when the user names none, such as `idastar:table=off`.
    ///
    /// It should be the fastest optimal one. The default is `bfs` if the cost is uniform and the
    /// heuristic is zero at every start, and otherwise `astar`. That default also stands in for an
    /// engine that does not suit the case, or needs a capability that was switched off.
    fn default_engine(&self) -> &'static str {
        general_engine(self)
    }

    /// The engine for this case when any route will do, as with `solve --any`.
    ///
    /// It should never give up. The default, `novelty`, needs nothing from the puzzle.
    /// The [`default_engine`](Self::default_engine) stands in for one that does not suit the case.
    fn quick_engine(&self) -> &'static str {
        "novelty"
    }

    /// What a user reads and types for `action`. `verify` and `play` take a name such as `A right`
    /// for a piece and its direction.
    ///
    /// The default is the `Debug` form, without the quotes of a string or a character. A tuple of a
    /// piece and directions is written in words: `A right`, or `d2 down` for a [`Position`].
    fn move_name(&self, action: &Self::Action) -> String {
        move_name(format!("{action:?}"))
    }

    /// The moves of `route` as a user reads them. There may be more of them than actions.
    ///
    /// The default is each action's [`move_name`](Self::move_name).
    fn moves(&self, route: &Route<Self>) -> Vec<String> {
        let name = |action| self.move_name(action);
        route.actions().iter().map(name).collect()
    }

    /// What the cost counts and how [`moves`](Self::moves) are written, in sentences for the page.
    fn notation(&self) -> &'static str {
        ""
    }

    /// The moves that a player may make. The default is the successors, as [`moves`](Self::moves)
    /// names them.
    fn controls(&self) -> impl Controls<Self> {
        Successors(self)
    }

    /// `state` as one JSON value, for `verify`. Without it, the `Debug` form is given as a string.
    fn state_json(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The cells that pictures show behind every state.
    ///
    /// The default, `None`, stands for the grid that a [`Legend`](crate::Legend) read just before
    /// this case was pushed. A case without either gets pictures without a map.
    fn backdrop(&self) -> Option<Backdrop> {
        None
    }

    /// The cell that `state` is on, for routes and heat maps. It is asked of every expanded state.
    ///
    /// The default is the first [`Position`] in the state's `Debug` form, which suits a position,
    /// and a tuple or a struct that holds one. It must agree with the state's
    /// [`scene`](Self::scene), and is a quicker way to ask: if it is `None` at the start, the
    /// scenes' cells serve. Where those are `None` too, heat maps count the scenes' pieces.
    fn cell(&self, state: &Self::State) -> Option<Position> {
        locate(state)
    }

    /// What `state` looks like.
    ///
    /// The default reads the state's `Debug` form. It has the state's [`cell`](Self::cell), and a
    /// piece for each of several positions and for each cell of a [`Grid`](crate::Grid), which looks
    /// like the symbol that it began as. The other fields are its caption.
    fn scene(&self, state: &Self::State) -> Scene {
        guess(&format!("{state:?}"), self.cell(state))
    }

    /// A scene for the start of `route`, and one after each of its [`moves`](Self::moves).
    ///
    /// The default is each state's [`scene`](Self::scene), which suits one move for each action.
    /// With any other count of scenes, the line still runs through all their cells, but only the
    /// first and the last are shown as frames. The iterator must end.
    fn scenes(&self, route: &Route<Self>) -> impl Iterator<Item = Scene> {
        route.states().iter().map(|state| self.scene(state))
    }

    /// Something doubtful about an answer, such as its differing from one that the file gave.
    fn warning(&self, _outcome: &Outcome<Self>) -> Option<String> {
        None
    }

    /// Adds the engines that only this puzzle has.
    fn engines(_engines: &mut Engines<Self>) {}

    /// Writes random cases as one file that [`read`](Self::read) accepts.
    ///
    /// The text must depend on `request` and `random` alone. The default is to refuse.
    ///
    /// # Errors
    ///
    /// If no such cases can be made, or `out` fails.
    fn generate(
        _request: &Generation,
        _random: &mut Random,
        _out: &mut dyn Write,
    ) -> Result<(), GenerateError> {
        let name = Self::NAME;
        Err(GenerateError::new(format_args!("{name} has no generator")))
    }
}

/// Keeps a trait for the framework to implement.
pub trait Sealed {}

/// Takes the cases that [`Puzzle::read`] finds. Only the framework implements it.
///
/// A reader may push puzzles of several types, such as a small board in a `u64` and a large one in
/// a `u128`. A method fails when no more cases are wanted, and the reader passes that on.
#[expect(clippy::missing_errors_doc, reason = "the trait says it for them all")]
pub trait Cases: Sealed {
    /// Hands over the next case.
    #[inline]
    fn push<P: Puzzle>(&mut self, case: P) -> Result<(), ReadError> {
        self.push_titled(String::new(), case)
    }

    /// Hands over the next case with the title that its file gave it. An empty title is none.
    fn push_titled<P: Puzzle>(
        &mut self,
        title: impl Into<String>,
        case: P,
    ) -> Result<(), ReadError>;

    /// The user's limit on memory in bytes, or `usize::MAX`. A reader should keep within it.
    fn max_bytes(&self) -> usize {
        usize::MAX
    }
}

/// The successors, as [`Puzzle::moves`] names them.
struct Successors<'a, P>(&'a P);

impl<P: Puzzle> Controls<P> for Successors<'_, P> {
    type Situation = P::State;

    fn start(&self, start: P::State) -> P::State {
        start
    }

    fn moves(&self, state: &P::State, mut emit: impl FnMut(&str, P::State, P::Cost)) {
        self.0.successors(state, |action, next, cost| {
            let route = Route::new(vec![state.clone(), next.clone()], vec![action], cost);
            emit(&self.0.moves(&route).join("\n"), next, cost);
        });
    }

    fn state<'a>(&self, state: &'a P::State) -> &'a P::State {
        state
    }

    fn plan(&self, route: &Route<P>) -> Vec<String> {
        self.0.moves(route)
    }
}

/// The fastest optimal engine for a problem of which nothing more is known.
pub fn general_engine<P: SearchProblem>(problem: &P) -> &'static str {
    let is_blind = |start| problem.heuristic(&start) == P::Cost::ZERO;
    if problem.uniform_cost().is_some() && problem.starts().into_iter().all(is_blind) {
        "bfs"
    } else {
        "astar"
    }
}
