//! Lines, fields and grids of numbers.

#![no_main]

use libfuzzer_sys::fuzz_target;
use statewalk_fuzz::reads_alike;

fuzz_target!(|bytes: &[u8]| {
    reads_alike(bytes, |mut input, notes| {
        while let Some(line) = input.line()? {
            assert!(!line.text().contains(['\r', '\n', '\u{feff}']));
            assert_eq!(line.is_blank(), line.fields().next().is_none());
            notes.extend(line.fields().map(|field| {
                let (whole, real) = (field.whole::<i32>().ok(), field.real().ok());
                if let Some((whole, real)) = whole.zip(real) {
                    assert!((f64::from(whole) - real).abs() < f64::EPSILON);
                }
                format!("{} {:?} {whole:?}", field.text(), field.place())
            }));
        }
        Ok(())
    });
    reads_alike(bytes, |mut input, notes| {
        while let Some(grid) = input.number_grid::<u16>()? {
            notes.push(format!("{} {:?}", grid.rows(), grid.cells()));
        }
        Ok(())
    });
});
