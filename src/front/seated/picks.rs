//! A move that is made by a series of clicks: on a piece, on a cell, and on a button.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::question::{Move, Question};
use super::typing::in_words;
use crate::games::drawing::boards::moves::{ORIGIN, PLACE, by_cells, cell_of, coordinates};
use crate::games::drawing::boards::{Board, Cell, EMPTY, Layout};
use crate::games::drawing::{Look, Pick};

/// What follows some picks.
pub enum Next<'a> {
    Move(&'a Move),
    Picks(Vec<&'a Pick>),
}

impl Question {
    /// Gives picks to the moves that have none. One with a `row` and a `column`, or a `column` alone,
    /// is a place on one of the boards that are shown. One that has an origin too begins there.
    pub(super) fn lay_over(&mut self, boards: &[Board]) {
        if !self.is_listed && self.moves.is_empty() {
            for (Cell { row, column }, _) in boards.last().into_iter().flat_map(Board::cells) {
                let fields =
                    Map::from_iter([("row".into(), row.into()), ("column".into(), column.into())]);
                self.moves.push(Move {
                    fields,
                    typed: format!("{row} {column}"),
                    picks: Vec::new(),
                });
            }
        }
        // Moves are made on the last board whose listed cells are all empty.
        let is_target = |board: &Board| {
            self.moves
                .iter()
                .filter_map(|action| cell_of(&action.fields, PLACE))
                .all(|cell| board.at(cell) == Some(EMPTY))
        };
        let target = boards
            .iter()
            .rposition(is_target)
            .filter(|_| self.is_listed)
            .or(boards.len().checked_sub(1));
        let layout = target.map(|target| (target, Layout::new(&boards[target..=target])));
        for action in self.moves.iter_mut().filter(|action| action.picks.is_empty()) {
            if let Some((target, layout)) = &layout {
                let board = &boards[*target];
                action.picks.extend(origin_of(&action.fields, *target, board, layout));
                action.picks.extend(place_of(&action.fields, *target, board, layout));
                action.name_by_cells(board);
            }
            // It is offered only if the place leaves a choice.
            let label = action.words();
            action.picks.push(Pick { label, question: "Choose a move.", look: Look::Words });
        }
    }

    /// Each of `chosen` is a place among the picks that were offered after those before it.
    pub fn after(&self, chosen: &[usize]) -> Option<Next<'_>> {
        let mut left = Vec::from_iter(&self.moves);
        for (depth, &place) in chosen.iter().enumerate() {
            let pick = *offered(&left, depth).get(place)?;
            left.retain(|action| {
                action.picks.get(depth).is_some_and(|own| own.label == pick.label)
            });
        }
        let picks = offered(&left, chosen.len());
        // A piece that has been picked up is put down by hand, even if it has only one way to go.
        let has_place = picks.iter().any(|pick| matches!(pick.look, Look::Place(..)));
        let is_settled = picks.is_empty() || (left.len() == 1 && !has_place);
        Some(match left.first() {
            Some(only) if !chosen.is_empty() && is_settled => Next::Move(only),
            _ => Next::Picks(picks),
        })
    }

    /// The picks that those places stand for.
    pub fn made(&self, chosen: &[usize]) -> Vec<&Pick> {
        let pick = |depth: usize| match self.after(&chosen[..depth])? {
            Next::Picks(picks) => picks.get(chosen[depth]).copied(),
            Next::Move(_) => None,
        };
        (0..chosen.len()).filter_map(pick).collect()
    }
}

impl Move {
    /// A move that is only cells is typed as the board names them, unless it has a name of its own.
    fn name_by_cells(&mut self, board: &Board) {
        if self.typed == in_words(&self.fields, false)
            && let Some(cells) = by_cells(&self.fields, board)
        {
            self.typed = cells;
        }
    }

    /// For a button, where a bare number would say too little.
    fn words(&self) -> String {
        let is_bare = self.typed == in_words(&self.fields, false)
            && self.fields.values().any(Value::is_number);
        if is_bare { in_words(&self.fields, true) } else { self.typed.clone() }
    }
}

fn offered<'a>(moves: &[&'a Move], depth: usize) -> Vec<&'a Pick> {
    let mut labels = HashSet::new();
    moves
        .iter()
        .filter_map(|action| action.picks.get(depth))
        .filter(|pick| labels.insert(&pick.label))
        .collect()
}

/// `None` if the board has no such cell.
fn cell_label(board: &Board, cell: Cell) -> Option<String> {
    board.at(cell)?;
    Some(board.cell_name(cell).unwrap_or(format!("row {} column {}", cell.row, cell.column)))
}

fn origin_of(
    fields: &Map<String, Value>,
    target: usize,
    board: &Board,
    layout: &Layout,
) -> Option<Pick> {
    let cell = cell_of(fields, ORIGIN)?;
    let label = format!("from {}", cell_label(board, cell)?);
    let look = Look::Place(target, layout.area(0, board, cell));
    Some(Pick { label, question: "Choose a piece.", look })
}

fn place_of(
    fields: &Map<String, Value>,
    target: usize,
    board: &Board,
    layout: &Layout,
) -> Option<Pick> {
    let (label, question, area) = match coordinates(fields, PLACE) {
        [Some(row), Some(column)] => {
            let cell = Cell { row, column };
            (cell_label(board, cell)?, "Choose a cell.", layout.area(0, board, cell))
        }
        [None, Some(column)] => {
            (format!("column {column}"), "Choose a column.", layout.column(0, board, column)?)
        }
        _ => return None,
    };
    Some(Pick { label, question, look: Look::Place(target, area) })
}
