//! Writing a table, whole or in parts.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Table, escape};
use crate::palette::Palette;

/// How a table is written.
#[derive(Clone, Copy, Debug)]
pub enum Markup {
    /// Aligned columns.
    Text(Palette),
    /// Exact values with commas.
    Csv,
    /// A Markdown table.
    Markdown,
}

impl Markup {
    /// For people, a missing number is a dash.
    fn field(self, column: &Column, cell: &Cell) -> String {
        match (self, column.is_numeric) {
            (Self::Csv, true) => cell.exact.clone(),
            (Self::Csv, false) => escape::csv(&cell.exact),
            (Self::Markdown, false) => escape::markdown(&cell.shown),
            (_, true) if cell.shown.is_empty() => "-".to_owned(),
            _ => cell.shown.clone(),
        }
    }
}

/// Writes tables with the same columns as one, so that a long table need not be held whole.
#[derive(Debug)]
pub struct TableWriter {
    markup: Markup,
    /// Of each column so far. Text leaves out a column for as long as it has been empty.
    widths: Vec<usize>,
}

impl TableWriter {
    /// A writer that has written no heading yet.
    pub fn new(markup: Markup) -> Self {
        let widths = Vec::new();
        Self { markup, widths }
    }

    /// Makes the next rows a new table.
    pub fn restart(&mut self) {
        self.widths.clear();
    }

    /// The text of more rows.
    pub fn write(&mut self, Table { columns, rows }: &Table) -> String {
        let (markup, before) = (self.markup, self.widths.clone());
        let field = |(column, cell)| markup.field(column, cell);
        let fields = rows.iter().map(|row| columns.iter().zip(row).map(field));
        let rows: Vec<Vec<_>> = fields.map(Iterator::collect).collect();
        let (mut lines, is_first) = (Vec::new(), before.is_empty());
        let headings: Vec<_> = columns.iter().map(|it| it.heading.to_owned()).collect();
        match markup {
            _ if rows.is_empty() => return String::new(),
            Markup::Text(palette) => {
                self.widen(columns, &rows);
                if self.widths != before {
                    lines.extend((!is_first).then(String::new));
                    lines.push(palette.heading(&self.line(columns, &headings)));
                }
            }
            _ if !is_first => {}
            // A Markdown table cannot gain a column later.
            Markup::Markdown => {
                self.widths = headings.iter().map(|it| it.width().max(3)).collect();
                self.widen(columns, &rows);
                let rule = |(column, &width): (&Column, &usize)| {
                    "-".repeat(width - 1) + if column.is_numeric { ":" } else { "-" }
                };
                let rules = columns.iter().zip(&self.widths).map(rule).collect();
                lines.extend([headings, rules].map(|it| self.line(columns, &it)));
            }
            Markup::Csv => {
                self.widths = vec![0; columns.len()];
                let keys: Vec<_> = columns.iter().map(|it| it.key).collect();
                lines.push(keys.join(","));
            }
        }
        lines.extend(rows.iter().map(|row| self.line(columns, row)));
        lines.join("\n") + "\n"
    }

    fn widen(&mut self, columns: &[Column], rows: &[Vec<String>]) {
        self.widths.resize(columns.len(), 0);
        for (index, (width, column)) in self.widths.iter_mut().zip(columns).enumerate() {
            for text in rows
                .iter()
                .map(|row| &row[index])
                .filter(|it| !it.is_empty())
            {
                *width = (*width).max(text.width()).max(column.heading.width());
            }
        }
    }

    fn line(&self, columns: &[Column], row: &[String]) -> String {
        let pad = |((&width, column), text): ((&usize, &Column), &String)| {
            let padding = " ".repeat(width.saturating_sub(text.width()));
            let (left, right) = if column.is_numeric {
                (&padding, text)
            } else {
                (text, &padding)
            };
            (width > 0).then(|| format!("{left}{right}"))
        };
        let cells = self.widths.iter().zip(columns).zip(row);
        let padded: Vec<_> = cells.filter_map(pad).collect();
        match self.markup {
            Markup::Text(_) => padded.join("  ").trim_end().to_owned(),
            Markup::Csv => row.join(","),
            Markup::Markdown => format!("| {} |", padded.join(" | ")),
        }
    }
}
