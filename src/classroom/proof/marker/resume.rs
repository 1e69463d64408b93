//! Which expression a line that starts with `=` goes on from, when remarks stand between the two.

use super::Marker;
use super::working::{Run, Side};
use crate::classroom::proof::script::{Mood, Says, Sign, Statement, Written};
use crate::trusted::expr::Chain;

/// Remarks may take up this many lines before the working goes on.
const LINES_OF_REMARKS: usize = 4;

impl Marker<'_> {
    /// The run above, unless that is a remark such as "take out `k + 1`" and the line fits something before it.
    pub(super) fn resumed_run(&mut self, written: &Written) -> Option<usize> {
        let Some((Sign::Plain(relation), text)) = written.rest.first().filter(|_| self.is_interrupted()) else {
            return self.tail;
        };
        let rights = self.sides(text).unwrap_or_default();
        let fits = |left: &Side| {
            let link = |right: &Side| Chain::new(left.meant.clone(), *relation, right.meant.clone());
            rights.iter().any(|right| self.known.failure(&link(right)).is_none())
        };
        if self.tail.is_some_and(|at| fits(self.runs[at].last())) {
            return self.tail;
        }
        let is_open = |run: &Run| run.is_working() && self.is_near(run.last_line());
        if let Some(at) = self.runs.iter().rposition(|run| is_open(run) && fits(run.last())) {
            return Some(at);
        }
        let mentioned = self.recent_mentions().find(|(_, head)| fits(head));
        if let Some((line, head)) = mentioned {
            self.runs.push(Run { line, head, links: Vec::new(), is_aside: false });
            return Some(self.runs.len() - 1);
        }
        // The line is false whatever it goes on from, and the working is likelier than a remark.
        let is_mention = self.tail.is_some_and(|at| self.runs[at].links.is_empty());
        self.runs.iter().rposition(is_open).filter(|_| is_mention).or(self.tail)
    }

    /// Whether a line starts with words, from the last line of the run above to this one.
    fn is_interrupted(&self) -> bool {
        let Some(above) = self.tail.map(|at| self.runs[at].last_line()) else { return true };
        let lines = self.script[..=self.at].chunk_by(|one, next| one.line == next.line);
        lines.rev().take_while(|line| line[0].line >= above).any(|line| !line[0].before.is_empty())
    }

    fn is_near(&self, line: usize) -> bool {
        line + LINES_OF_REMARKS >= self.line()
    }

    /// Each reading of the expressions that stand alone just above, with its line, the nearest first.
    fn recent_mentions(&self) -> impl Iterator<Item = (usize, Side)> {
        let readings = |it: &Statement| match &it.says {
            Says::Mention(text) if it.mood != Mood::Aim => self.sides(text).unwrap_or_default(),
            _ => Vec::new(),
        };
        let recent = self.script[self.task.length..self.at].iter().rev().take_while(|it| self.is_near(it.line));
        recent.flat_map(move |it| readings(it).into_iter().map(|side| (it.line, side)))
    }
}
