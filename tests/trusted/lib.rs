//! Compiles only if `src/trusted` uses nothing else of sissa.

// What only the search calls is unused here.
#![allow(dead_code, unused_imports)]

#[path = "../../src/trusted/mod.rs"]
mod trusted;
