//! A French page has its mathematics in French too.

use super::{Block, Inline, Line, Page};

impl Page {
    /// The page with its formulas written as its language writes them.
    pub fn localised(mut self) -> Self {
        if self.language == Some("fr") {
            self.blocks.iter_mut().for_each(block);
        }
        self
    }
}

fn block(whole: &mut Block) {
    match whole {
        Block::Heading(_, text) | Block::Paragraph(text) => line(text),
        Block::Formula(math) => math.turn_french(),
        Block::Steps(steps) => {
            for step in steps {
                step.left.turn_french();
                step.right.turn_french();
                line(&mut step.reason);
            }
        }
        Block::Table(table) => table.rows.iter_mut().flatten().chain(&mut table.header).for_each(line),
        Block::Bullets(items) | Block::Numbered(items) => items.iter_mut().flatten().for_each(block),
        Block::Entry(head, details) => {
            line(head);
            details.iter_mut().for_each(block);
        }
        Block::Figure(figure) => line(&mut figure.caption),
        Block::Preformatted(_) | Block::PageBreak => {}
    }
}

fn line(text: &mut Line) {
    for inline in &mut text.0 {
        if let Inline::Math(math) = inline {
            math.turn_french();
        }
    }
}
