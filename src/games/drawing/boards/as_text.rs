//! Boards as monospaced text. A cell that has changed stands in brackets.

use textwrap::core::display_width;

use super::{Board, Cell, Legend};

/// Boards stand side by side within this many columns.
const WIDTH: usize = 80;
const GAP: usize = 3;

/// `paint` may colour a piece, and is given its colour as `0xRRGGBB`. The key comes last.
pub fn as_text(
    boards: &[Board],
    earlier: &[Board],
    legend: &Legend,
    paint: &dyn Fn(&str, u32) -> String,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let (mut top, mut left) = (0, 0);
    for (place, board) in boards.iter().enumerate() {
        let block = one_board(board, earlier.get(place), legend, paint);
        let width = block.iter().map(|line| display_width(line)).max().unwrap_or(0);
        if left > 0 && left + width > WIDTH {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + block.len()), String::new());
        for (line, part) in lines[top..].iter_mut().zip(block) {
            *line += &" ".repeat(left.saturating_sub(display_width(line)));
            *line += &part;
        }
        left += width + GAP;
    }
    lines.extend(Some(legend.key()).filter(|key| !key.is_empty() && !boards.is_empty()));
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// Without colours, and with a newline after each line.
pub fn plain_text(boards: &[Board], earlier: &[Board], legend: &Legend) -> String {
    let lines = as_text(boards, earlier, legend, &|cell, _| cell.to_owned());
    lines.into_iter().map(|line| line + "\n").collect()
}

fn one_board(
    board: &Board,
    earlier: Option<&Board>,
    legend: &Legend,
    paint: &dyn Fn(&str, u32) -> String,
) -> Vec<String> {
    let has_wide_cells = board.cells().any(|(_, symbol)| display_width(&symbol.to_string()) > 1);
    // Half a cell must be a whole number of columns.
    let step = if board.is_hex() || has_wide_cells { 4 } else { 3 };
    let padded = |text: String, width: usize| {
        let spare = " ".repeat(width.saturating_sub(display_width(&text)));
        text + &spare
    };
    let names =
        (0..board.columns()).map(|column| padded(format!(" {}", board.column_name(column)), step));
    let mut lines = Vec::from_iter(board.title.clone());
    lines.extend(
        Some(format!("   {}", String::from_iter(names))).filter(|line| !line.trim().is_empty()),
    );
    for (row, symbols) in board.rows.iter().enumerate() {
        let shift = if board.is_hex() { row * step / 2 } else { 0 };
        let name = board.row_name(row);
        let mut line =
            " ".repeat(shift + 2_usize.saturating_sub(display_width(&name))) + &name + " ";
        for (column, symbol) in symbols.chars().enumerate() {
            let cell = Cell { row, column };
            let has_changed = earlier.is_some_and(|earlier| earlier.at(cell) != board.at(cell));
            let text = if has_changed { format!("[{symbol}]") } else { format!(" {symbol} ") };
            line += &padded(
                legend.colour_of(symbol).map_or(text.clone(), |colour| paint(&text, colour)),
                step,
            );
        }
        lines.push(line);
    }
    lines
}
