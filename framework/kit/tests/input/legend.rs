//! Grids of characters. Nightmare's tests cover legends of digits.

use statewalk_kit::{Board, Drawing, Input, Legend, Occurs, Position, ReadError, Role};

fn ice() -> Legend {
    Legend::new()
        .wall('#')
        .floor('.')
        .start('S')
        .goal('E')
        .symbol('~', "ice")
}

fn keys() -> Legend {
    let ground = Legend::new().wall('#').wall('*').floor('.').start('@');
    ground
        .goal('^')
        .occurs(Occurs::Any)
        .symbols('a'..='z', "key")
        .symbols('A'..='Z', "door")
}

fn boards(legend: &Legend, text: &str) -> Result<Vec<Board>, ReadError> {
    let mut boards = Vec::new();
    let reader = legend.reader().header_extras(&["deadline"]);
    reader.read(&mut Input::from_text("in", text), |board| {
        boards.push(board);
        Ok(())
    })?;
    Ok(boards)
}

/// Each grid as rows with slashes between them.
fn grids(legend: &Legend, text: &str) -> Vec<String> {
    let rows = |board: &Board| {
        let rows = board.grid().cells().chunks(board.grid().columns() as usize);
        rows.map(String::from_iter).collect::<Vec<_>>().join("/")
    };
    boards(legend, text).unwrap().iter().map(rows).collect()
}

fn refusal(legend: &Legend, text: &str) -> String {
    boards(legend, text)
        .unwrap_err()
        .to_string()
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn grids_are_parted_by_blank_lines_or_titles() {
    for between in [
        "",
        "\n\n",
        "Level 2",
        "\n# the hard one\n",
        "; level 2",
        "Level #2:",
        "-----",
        "SECOND",
    ] {
        let text = format!("My levels, v1.0\n#S~\n#.E\n{between}\n  S . E\n");
        assert_eq!(grids(&ice(), &text), ["#S~/#.E", "S.E"], "{between}");
    }
}

#[test]
fn titles_are_told_from_rows_even_where_letters_are_cells() {
    for title in [
        "Example",
        "Sample Input",
        "Case 1:",
        "Day 18 part 2",
        "Maze #1",
        "# my maze",
    ] {
        assert_eq!(
            grids(&keys(), &format!("{title}\nabcd\n@.A^\ndcba\n")),
            ["abcd/@.A^/dcba"]
        );
    }
    assert_eq!(grids(&keys(), "4 1 9\n@\na\nA\n^"), ["@/a/A/^"]);
    assert_eq!(grids(&keys(), "2 4\nkeys\n@..^"), ["keys/@..^"]);
}

#[test]
fn each_grid_may_have_a_header_with_or_without_its_extra() {
    let text = "2 3 17\n@.a\n*A^\n1 2\n@b\n\n@c\n\n1 2 5\n@d\n0 0 0\n";
    assert_eq!(grids(&keys(), text), ["@.a/*A^", "@b", "@c", "@d"]);
    let boards = boards(&keys(), text).unwrap();
    assert_eq!(
        boards.iter().map(Board::extras).collect::<Vec<_>>(),
        [&[17][..], &[], &[], &[5]]
    );
    assert_eq!(grids(&keys(), "2\n1 2 3\n@a\n1 2 3\n@b"), ["@a", "@b"]);
}

#[test]
fn slips_are_named_with_their_place() {
    for (text, message) in [
        (
            "S.#\n.x.\n..E",
            "in:2:2: x is not a cell; cells are '#', '.', E, S and '~'",
        ),
        ("Sx#\n..E", "in:1:2: x is not a cell"),
        ("S.E\nxx.", "in:2:1: x is not a cell"),
        ("S.E\nxxx\n...", "in:2:1: x is not a cell"),
        (
            "S.#\n.E",
            "in:2:1: the row has 2 cells, not 3 like the first, on line 1",
        ),
        (
            "\n\nS.E\n.S.",
            "in:4:2: a second start; the first is on line 3",
        ),
        ("..E", "in:1:1: the grid has no start (S)"),
        ("S..", "in:1:1: the grid has no goal (E)"),
        ("1 3\nS.E\n...", "in:3:1: case 1 has more than the 1 row"),
        ("2 3\nS.E\n", "in:1:1: case 1 ends after 1 of its 2 rows"),
        ("S.E.\n.. .", "in:2:1: .. is not a cell"),
        ("Nothing here", "in: the input holds no grid"),
    ] {
        assert!(
            refusal(&ice(), text).starts_with(message),
            "{text:?} {}",
            refusal(&ice(), text)
        );
    }
    assert!(refusal(&keys(), "@.?").ends_with("'#', '*', '.', '@', A to Z, '^' and a to z"));
}

#[test]
fn where_the_floor_is_a_space_short_rows_are_padded() {
    let legend = Legend::new().wall('#').floor(' ').start('S').goal('E');
    let text = "Level one\n ##\n# S#  \n#E\n   \nSE";
    assert_eq!(grids(&legend, text), [" ## /# S#/#E  ", "SE"]);
    assert_eq!(
        boards(&legend, text).unwrap()[0].start(),
        Position::new(1, 2)
    );
}

#[test]
fn symbols_may_be_any_character_and_share_a_name() {
    let legend = Legend::new().wall('█').floor(',').start('<').start('>');
    assert_eq!(grids(&legend, "█,>\n,,█"), ["█,>/,,█"]);
    assert!(refusal(&legend, "█<>").starts_with("in:1:3: a second start"));
}

#[test]
fn symbols_are_any_set_of_characters() {
    let legend = ice()
        .symbols("<>".chars(), "belt")
        .symbols(['v', '^'], "belt");
    assert_eq!(grids(&legend, "S<>\nv^E"), ["S<>/v^E"]);
}

#[test]
fn a_row_with_a_remark_is_refused_under_any_legend() {
    let padded = Legend::new().wall('#').floor(' ').start('S').goal('E');
    for (legend, text) in [
        (ice(), "S#E\n... the way round"),
        (padded, "S#E\n#### (the floor)"),
    ] {
        assert!(
            refusal(&legend, text).starts_with("in:2:1: this line could be"),
            "{text:?}"
        );
    }
    let mut input = Input::from_text("in", "SECOND\nS\nE").on_warning(|it| panic!("{it}"));
    assert_eq!(
        ice()
            .reader()
            .next(&mut input)
            .unwrap()
            .unwrap()
            .grid()
            .cells(),
        ['S', 'E']
    );
}

#[test]
fn a_typed_legend_keeps_names_and_roles() {
    let legend = Legend::new()
        .wall('#')
        .symbols('1'..='9', "cost")
        .map(|symbol| symbol.to_digit(10));
    let board = legend
        .reader()
        .next(&mut Input::from_text("in", "19\n#3"))
        .unwrap()
        .unwrap();
    assert_eq!(board.grid().cells(), [Some(1), Some(9), None, Some(3)]);
    let wall = legend.iter().next().unwrap();
    assert_eq!(
        (wall.character(), wall.name(), wall.role()),
        ('#', "wall", Role::Wall)
    );
}

#[test]
fn digits_as_costs_are_not_taken_for_a_count_or_a_header() {
    let legend = Legend::new().symbols('0'..='9', "cost");
    assert_eq!(
        grids(&legend, "1163\n1381\n2136\n\n12\n34"),
        ["1163/1381/2136", "12/34"]
    );
    assert_eq!(grids(&legend, "2 9 6\n1 3 8"), ["296/138"]);
}

#[test]
fn boards_of_letters_are_read_without_a_word() {
    let legend = Legend::new().floor('.').pieces('A'..='Z', "block");
    for board in [
        "ABBC/ABBC/DEEF/DGHF/I..J",
        "CAT/DOG",
        "AABCCO/..B..O/....../......",
    ] {
        let text = format!(
            "Level 1\n{0}\n\nSECOND ONE\n\n{0}",
            board.replace('/', "\n")
        );
        assert_eq!(grids(&legend, &text), [board; 2]);
    }
}

#[test]
fn rows_with_blank_lines_between_need_a_start_to_be_one_grid() {
    assert_eq!(grids(&ice(), "S.\n\n.E\n"), ["S./.E"]);
    let plain = Legend::new().wall('#').floor('.');
    assert!(refusal(&plain, "#.\n\n.#\n").contains("two ways"));
}

/// The drawings of `text`, which has the symbols of `pairs`.
fn drawings(legend: &Legend, text: &str, pairs: &str) -> Result<Vec<Drawing>, ReadError> {
    let (sender, drawings) = std::sync::mpsc::channel();
    let input = Input::from_text("in", text).with_symbols(pairs.parse().unwrap());
    let mut input = input.on_drawing(move |drawing| sender.send(drawing).unwrap());
    let reader = legend.reader().header_extras(&["deadline"]);
    reader.read(&mut input, |_| Ok(()))?;
    Ok(drawings.try_iter().collect())
}

#[test]
fn a_file_s_own_symbols_apply_to_its_rows_alone() {
    for (text, pairs) in [
        ("Maze X\nXS.\nX.E", "X=#"),
        ("1\n2 3 10\n1 S 0\n1 0 E", "1=# 0=."),
        ("2 3\n#S\n# E", " =."),
        (".E#\n.#S", ".=# #=. S=E E=S"),
        ("█S·\n█·E", "█=# ·=."),
    ] {
        let drawings = drawings(&ice(), text, pairs).unwrap();
        assert_eq!(
            String::from_iter(drawings[0].cells().cells()),
            "#S.#.E",
            "{text}"
        );
    }
    let error = drawings(&ice(), "S.E", "X=?").unwrap_err();
    assert!(error.cause().starts_with("--symbols: '?' is not a cell"));
}

#[test]
fn a_drawing_has_its_place_and_is_read_back_with_other_cells() {
    let drawing = drawings(&keys(), "@a\n\nMaze 2\n2 2 17\n@ .\n* ^\n", "")
        .unwrap()
        .remove(1);
    let span = drawing.span();
    assert_eq!(
        (span.start.line(), span.end.line(), span.end.column()),
        (4, 6, 4)
    );
    let text = drawing.text(&drawing.cells().map(|&it| if it == '*' { 'a' } else { it }));
    assert_eq!(grids(&keys(), &[text.as_str(); 2].join("\n")), ["@./a^"; 2]);
    assert_eq!(boards(&keys(), &text).unwrap()[0].extras(), [17]);
}
