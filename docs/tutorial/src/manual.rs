//! The Rust on the manual's other pages runs as documentation tests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    checking: "docs/checking.md",
    exploring: "docs/exploring.md",
    from_pathfinding: "docs/from-pathfinding.md",
    input: "docs/input.md",
    kit: "docs/kit.md",
}
