//! What is shown: expressions (`print`), whole pages (`render`) and words in each language (`wording`).

pub mod print;
pub mod render;
pub mod wording;
