//! Positions as rows of numbers: 16 squares, then the piece in hand.

use std::array;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::{exceptions::PyMemoryError, prelude::*};
use quartobase::{Error, Piece, Position, Rules, Status};
use rayon::prelude::*;

use crate::errors::{refusal, refusal_at};

pub const WIDTH: usize = 17;
pub type Row = [i8; WIDTH];

pub fn row_of(position: &Position) -> Row {
    let number = |piece: Option<Piece>| piece.map_or(-1, |piece| piece.index() as i8);
    let cells = position.cells();
    array::from_fn(|index| number(cells.get(index).copied().unwrap_or(position.hand())))
}

/// A copy of an array's rows, which no Python thread can change while others work on it.
pub struct Rows(Vec<Row>);

impl Rows {
    pub fn copied(array: &PyReadonlyArray2<'_, i8>) -> PyResult<Rows> {
        Ok(Rows(array.as_slice()?.as_chunks().0.to_vec()))
    }

    /// Reads them on all threads. The error names the first row that is no ongoing position.
    pub fn positions(self, rules: Rules) -> Result<Vec<Position>, Error> {
        let read = |row: &Row| Position::from_numbers(array::from_fn(|at| row[at].into()), row[16].into(), rules);
        let mut positions = vec![Position::start(rules); self.0.len()];
        let first_bad = positions.par_iter_mut().zip(&self.0).position_first(|(position, row)| {
            read(row).map(|read| *position = read).is_err() || position.status() != Status::Ongoing
        });
        let Some(index) = first_bad else {
            return Ok(positions);
        };
        Err(Error::other(match read(&self.0[index]) {
            Err(error) => refusal_at(&format!("row {index}"), &error),
            Ok(position) => refusal("game_over", format!("row {index}: the game is over in {position}")),
        }))
    }
}

pub fn to_array(py: Python<'_>, rows: Vec<Row>) -> PyResult<Bound<'_, PyArray2<i8>>> {
    let count = rows.len();
    let flat: Bound<'_, PyArray1<i8>> = rows.into_flattened().into_pyarray(py);
    flat.reshape([count, WIDTH])
}

/// Like `vec!`, but too large a size is a `MemoryError`, and does not end the process.
pub fn filled(number: i8, size: usize) -> Result<Vec<i8>, Error> {
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(size).map_err(|_| Error::other(PyMemoryError::new_err(format!("{size} bytes"))))?;
    numbers.resize(size, number);
    Ok(numbers)
}
