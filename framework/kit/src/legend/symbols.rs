//! The characters that a puzzle's grids are written in.

/// The part that a symbol plays, which gives it a default [`Occurs`] and a look in pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Cannot be entered.
    Wall,
    /// Plain ground.
    Floor,
    /// Where the search begins. By default a grid has exactly one.
    Start,
    /// Where the search ends. By default a grid has at least one.
    Goal,
    /// Something that moves and takes one cell, such as a peg.
    Piece,
    /// Something that moves, whose touching cells of one symbol are one shape, such as a car.
    Block,
    /// Anything else.
    Other,
}

/// How often the symbols of one name may occur in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occurs {
    /// Any number of times.
    Any,
    /// Exactly once.
    Once,
    /// Once or not at all.
    AtMostOnce,
    /// Once or more.
    AtLeastOnce,
    /// Any number of times, but a grid with none gets a warning.
    Usually,
}

/// The symbols of one name, if they are starts or have a rule on how often they occur.
#[derive(Debug)]
pub(crate) struct Mark {
    pub(crate) name: &'static str,
    occurs: Occurs,
    pub(crate) is_start: bool,
    pub(crate) characters: Vec<char>,
}

impl Mark {
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.occurs, Occurs::Once | Occurs::AtMostOnce)
    }

    pub(crate) fn is_required(&self) -> bool {
        matches!(self.occurs, Occurs::Once | Occurs::AtLeastOnce)
    }

    pub(crate) fn is_expected(&self) -> bool {
        self.is_required() || self.occurs == Occurs::Usually
    }
}

/// One character of a [`Legend`], and what it means.
#[derive(Clone, Copy, Debug)]
pub struct Symbol<T = char> {
    pub(super) character: char,
    value: T,
    pub(super) name: &'static str,
    pub(super) role: Role,
    pub(crate) occurs: Occurs,
}

impl<T> Symbol<T> {
    /// How it is written.
    pub fn character(&self) -> char {
        self.character
    }

    /// What the grid holds in its place.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// What messages and pictures call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The part that it plays.
    pub fn role(&self) -> Role {
        self.role
    }
}

/// The characters that a puzzle's grids are written in. A later symbol replaces an earlier one
/// with the same character.
///
/// ```
/// use statewalk_kit::{Input, Legend, Position};
///
/// let legend = Legend::new().wall('#').floor('.').start('S').goal('E').symbol('~', "ice");
/// let mut input = Input::from_text("level.txt", "Level 1\n#S~\n#.E\n");
/// legend.read(&mut input, |board| {
///     assert_eq!(board.start(), Position::new(0, 1));
///     assert_eq!(board.grid()[Position::new(0, 2)], '~');
///     Ok(())
/// })?;
/// # Ok::<(), statewalk_kit::ReadError>(())
/// ```
///
/// For cells of your own type, [`map`](Self::map) a legend of characters, or begin with
/// `Legend::default()` and add each symbol [`with`](Self::with) its value.
#[derive(Clone, Debug)]
pub struct Legend<T = char> {
    /// In the order of their characters.
    symbols: Vec<Symbol<T>>,
    last_name: &'static str,
}

impl<T> Default for Legend<T> {
    fn default() -> Self {
        Self {
            symbols: Vec::new(),
            last_name: "",
        }
    }
}

impl Legend {
    /// An empty legend whose grids hold the characters themselves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a wall.
    #[must_use]
    pub fn wall(self, character: char) -> Self {
        self.with(character, character, Role::Wall, "wall")
    }

    /// Adds a floor. If it is a space, short rows are padded with it.
    #[must_use]
    pub fn floor(self, character: char) -> Self {
        self.with(character, character, Role::Floor, "floor")
    }

    /// Adds a start. A grid must have exactly one, unless [`occurs`](Self::occurs) follows.
    #[must_use]
    pub fn start(self, character: char) -> Self {
        self.with(character, character, Role::Start, "start")
    }

    /// Adds a goal. A grid must have at least one, unless [`occurs`](Self::occurs) follows.
    #[must_use]
    pub fn goal(self, character: char) -> Self {
        self.with(character, character, Role::Goal, "goal")
    }

    /// Adds a kind of piece that takes one cell.
    #[must_use]
    pub fn piece(self, character: char, name: &'static str) -> Self {
        self.with(character, character, Role::Piece, name)
    }

    /// Adds symbols that each name one piece, of any shape.
    #[must_use]
    pub fn pieces(self, characters: impl IntoIterator<Item = char>, name: &'static str) -> Self {
        let add = |legend: Self, character| legend.with(character, character, Role::Block, name);
        characters.into_iter().fold(self, add)
    }

    /// Adds any other symbol.
    #[must_use]
    pub fn symbol(self, character: char, name: &'static str) -> Self {
        self.with(character, character, Role::Other, name)
    }

    /// Adds several symbols under one name, such as `'a'..='z'` for keys, `['<', '>']` or
    /// `"<>^v".chars()`.
    #[must_use]
    pub fn symbols(self, characters: impl IntoIterator<Item = char>, name: &'static str) -> Self {
        let add = |legend: Self, character| legend.symbol(character, name);
        characters.into_iter().fold(self, add)
    }
}

impl<T: Copy> Legend<T> {
    /// Adds a symbol that is read as `value`. Symbols with the same `name` are counted together.
    #[must_use]
    pub fn with(mut self, character: char, value: T, role: Role, name: &'static str) -> Self {
        let namesake = self.iter().find(|symbol| symbol.name == name);
        let occurs = match (namesake, role) {
            (Some(namesake), _) => namesake.occurs,
            (None, Role::Start) => Occurs::Once,
            (None, Role::Goal) => Occurs::AtLeastOnce,
            (None, _) => Occurs::Any,
        };
        let symbol = Symbol {
            character,
            value,
            name,
            role,
            occurs,
        };
        match self.find(character) {
            Ok(index) => self.symbols[index] = symbol,
            Err(index) => self.symbols.insert(index, symbol),
        }
        self.last_name = name;
        self
    }

    /// Sets how often the symbol added last, and its namesakes, may occur in a grid.
    #[must_use]
    pub fn occurs(mut self, occurs: Occurs) -> Self {
        for symbol in (self.symbols.iter_mut()).filter(|it| it.name == self.last_name) {
            symbol.occurs = occurs;
        }
        self
    }

    /// The same legend with each value converted.
    ///
    /// ```
    /// use statewalk_kit::Legend;
    ///
    /// let costs: Legend<Option<u32>> =
    ///     Legend::new().wall('#').symbols('1'..='9', "cost").map(|symbol| symbol.to_digit(10));
    /// ```
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Legend<U> {
        let symbols = self.symbols.into_iter().map(|symbol| Symbol {
            character: symbol.character,
            value: convert(symbol.value),
            name: symbol.name,
            role: symbol.role,
            occurs: symbol.occurs,
        });
        Legend {
            symbols: symbols.collect(),
            last_name: self.last_name,
        }
    }

    /// The names that a reader must watch for, in the order of their first characters.
    pub(crate) fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::<Mark>::new();
        for symbol in (self.iter()).filter(|it| it.role == Role::Start || it.occurs != Occurs::Any)
        {
            match marks.iter_mut().find(|mark| mark.name == symbol.name) {
                Some(mark) => mark.characters.push(symbol.character),
                None => marks.push(Mark {
                    name: symbol.name,
                    occurs: symbol.occurs,
                    is_start: symbol.role == Role::Start,
                    characters: vec![symbol.character],
                }),
            }
        }
        marks
    }

    /// The same legend, with each symbol's character for its value.
    pub(crate) fn characters(&self) -> Legend {
        let mut characters = self.iter().map(Symbol::character);
        (self.clone()).map(|_| characters.next().unwrap_or_default())
    }

    /// Every symbol, in the order of their characters.
    pub fn iter(&self) -> impl Iterator<Item = &Symbol<T>> {
        self.symbols.iter()
    }

    pub(crate) fn get(&self, character: char) -> Option<&Symbol<T>> {
        Some(&self.symbols[self.find(character).ok()?])
    }

    fn find(&self, character: char) -> Result<usize, usize> {
        (self.symbols).binary_search_by_key(&character, Symbol::character)
    }

    pub(crate) fn value(&self, character: char) -> Option<T> {
        Some(self.get(character)?.value)
    }
}
