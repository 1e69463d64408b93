//! What is shown: expressions (`print`) and whole pages (`render`), in each format.

pub mod print;
pub mod render;
