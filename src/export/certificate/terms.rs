//! The table of terms. Each expression is written once, after its parts, and is then known by its place.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::spelling::{Read, Spelt};
use crate::trusted::expr::{Expr, Node};
use crate::trusted::limits::{CERTIFICATE_TERM_DEPTH, CERTIFICATE_TERM_SIZE};

#[derive(Default)]
pub(super) struct Writer {
    rows: Vec<Json>,
    places: FxHashMap<Expr, usize>,
}

impl Writer {
    pub fn place(&mut self, expr: &Expr) -> usize {
        if let Some(place) = self.places.get(expr) {
            return *place;
        }
        let row = expr.node().write(self);
        self.places.insert(expr.clone(), self.rows.len());
        self.rows.push(row);
        self.rows.len() - 1
    }

    pub fn finish(self) -> Vec<Json> {
        self.rows
    }
}

pub(super) struct Reader {
    terms: Vec<Expr>,
    /// The nodes that the steps may still name. The kernel walks each term that is named before it looks at the clock.
    allowance: Cell<usize>,
}

impl Reader {
    pub fn new(rows: &[Json]) -> Read<Self> {
        let mut reader = Self { terms: Vec::with_capacity(rows.len()), allowance: Cell::new(usize::MAX) };
        for (place, row) in rows.iter().enumerate() {
            let expr = Node::read(row, &reader).and_then(sound).map_err(|why| format!("in term {place}, {why}"))?;
            reader.terms.push(expr);
            reader.allowance.set(usize::MAX);
        }
        reader.allowance.set(CERTIFICATE_TERM_SIZE);
        Ok(reader)
    }

    pub fn term(&self, place: usize) -> Read<Expr> {
        let term =
            self.terms.get(place).ok_or_else(|| format!("term {place} is not in the table before this point"))?;
        let left = self.allowance.get().checked_sub(term.size());
        self.allowance.set(left.ok_or_else(|| format!("the steps name more than {CERTIFICATE_TERM_SIZE} nodes"))?);
        Ok(term.clone())
    }
}

/// A few rows can stand for a vast tree, so its size is judged as if nothing were shared.
fn sound(node: Node) -> Read<Expr> {
    let expr = Expr::new(node);
    match expr.node() {
        Node::Call(function, arguments) if !function.takes(arguments.len()) => {
            Err(format!("`{}` has the wrong number of arguments", function.name()))
        }
        _ if expr.depth() > CERTIFICATE_TERM_DEPTH => {
            Err(format!("the depth passes the limit of {CERTIFICATE_TERM_DEPTH}"))
        }
        _ if expr.size() > CERTIFICATE_TERM_SIZE => {
            Err(format!("the size passes the limit of {CERTIFICATE_TERM_SIZE}"))
        }
        _ => Ok(expr),
    }
}
