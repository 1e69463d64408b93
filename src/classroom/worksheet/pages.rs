//! The exercises and the answer key as pages, in English or French.

use itertools::Itertools;

use super::spec::Task;
use super::spot::{Spoiled, steps_mut};
use super::{Exercise, Worksheet};
use crate::explain::{Language, Method};
use crate::output::render::{Block, Line, Page, prose};
use crate::trusted::expr::{Claim, Relation};

impl Worksheet {
    /// The sheets to hand out, each variant on paper of its own.
    pub fn exercises(&self) -> Page {
        let name = self.say("Name: ", "Nom\u{a0}: ").to_owned() + &"_".repeat(30);
        let opening = std::iter::once(name)
            .chain(self.notes.iter().cloned())
            .map(|text| Block::Paragraph(text.into()))
            .collect_vec();
        self.sheets("", &opening, |exercise| self.question(exercise))
    }

    /// The worked answers.
    pub fn key(&self) -> Page {
        self.sheets(self.say(": answers", "\u{a0}: corrigé"), &[], |exercise| self.answer(exercise))
    }

    /// The exercises, and after them the key on paper of its own.
    pub fn page(&self) -> Page {
        let mut page = self.exercises();
        page.push(Block::PageBreak);
        page.blocks.extend(self.key().blocks);
        page
    }

    fn say(&self, english: &'static str, french: &'static str) -> &'static str {
        if self.language == Language::English { english } else { french }
    }

    fn sheets(&self, suffix: &str, opening: &[Block], item: impl Fn(&Exercise) -> Vec<Block>) -> Page {
        let title = self.title.as_deref().unwrap_or(self.say("Worksheet", "Fiche d'exercices"));
        let sheet = |(number, exercises): (usize, &Vec<Exercise>)| {
            let variant = if self.variants.len() > 1 {
                format!(" ({} {number})", self.say("variant", "sujet"))
            } else {
                String::new()
            };
            let heading = Block::Heading(1, format!("{title}{variant}{suffix}").into());
            [&[heading], opening, &[Block::Numbered(exercises.iter().map(&item).collect())]].concat()
        };
        let blocks =
            itertools::intersperse((1..).zip(&self.variants).map(sheet), vec![Block::PageBreak]).flatten().collect();
        Page { title: Some(format!("{title}{suffix}")), language: Some(self.language.tag()), blocks }.localised()
    }

    /// "Let u₀ = 1 and uₙ₊₁ = 2uₙ. ", or nothing.
    fn definitions(&self, claim: &Claim) -> Line {
        let sentence = self.language.definitions(claim);
        if sentence.is_empty() { sentence } else { prose![sentence, " "] }
    }

    fn range(&self, claim: &Claim) -> Line {
        let domain = self.language.domain(claim);
        if domain.is_empty() { domain } else { prose![" ", domain] }
    }

    fn statement(&self, claim: &Claim) -> Line {
        match claim.statement.as_link() {
            Some((divisor, Relation::Divides, subject)) => {
                prose![subject, self.say(" is divisible by ", " est divisible par "), divisor]
            }
            _ => (&claim.statement).into(),
        }
    }

    pub(super) fn instruction(&self, exercise: &Exercise) -> Line {
        let claim = &exercise.solution.outcome.reading;
        let how = match exercise.method {
            Some(Method::Induction) => self.say(" by induction", " par récurrence"),
            Some(Method::StandardSums) => self.say(", using the standard sums,", ", à l'aide des sommes usuelles,"),
            Some(Method::Telescoping) => self.say(", by telescoping,", ", par télescopage,"),
            Some(Method::MultiplySubtract) => {
                self.say(", by multiplying and subtracting,", ", en multipliant puis en soustrayant,")
            }
            Some(Method::Pairing) => self.say(", by pairing the terms,", ", en groupant les termes deux à deux,"),
            _ => "",
        };
        let body = match exercise.task {
            Task::Prove => prose![
                self.say("Prove", "Démontrer"),
                how,
                self.say(" that ", " que "),
                self.statement(claim),
                self.range(claim),
                "."
            ],
            Task::Find if claim.letters().is_empty() => {
                prose![self.say("Find", "Calculer"), how, " ", &claim.statement.first, "."]
            }
            Task::Find => {
                let (what, valid) =
                    (self.say(" a formula for ", " une formule pour "), self.say(" that holds", " valable"));
                let range = Some(self.range(claim)).filter(|range| !range.is_empty()).map(|range| prose![valid, range]);
                prose![self.say("Find", "Trouver"), how, what, &claim.statement.first, range.unwrap_or_default(), "."]
            }
            Task::Spot => {
                return self
                    .say(
                        "One numbered line of this proof is wrong. Find it, and put it right.",
                        "Une ligne numérotée de cette démonstration est fausse. La trouver et la corriger.",
                    )
                    .into();
            }
        };
        prose![self.definitions(claim), body]
    }

    fn question(&self, exercise: &Exercise) -> Vec<Block> {
        let mut blocks = vec![Block::Paragraph(self.instruction(exercise))];
        if let Some(spoiled) = &exercise.spoiled {
            // The reasons would give the line away.
            let mut derivation = spoiled.derivation.clone();
            (1..)
                .zip(steps_mut(&mut derivation))
                .for_each(|(number, step)| step.shown.reason = format!("({number})").into());
            blocks.extend(derivation.page().blocks);
        }
        blocks
    }

    fn answer(&self, exercise: &Exercise) -> Vec<Block> {
        let claim = &exercise.solution.outcome.reading;
        let working = exercise.solution.page().blocks;
        match (exercise.task, &exercise.spoiled) {
            (_, Some(spoiled)) => vec![Block::Paragraph(self.correction(spoiled))],
            (Task::Find, _) => std::iter::once(Block::Paragraph(prose![
                self.say("Answer: ", "Réponse\u{a0}: "),
                &claim.statement,
                "."
            ]))
            .chain(working)
            .collect(),
            _ => working,
        }
    }

    pub(super) fn correction(&self, spoiled: &Spoiled) -> Line {
        let ([before, after], number) = (&spoiled.values, spoiled.step + 1);
        let (opening, gives, instead, ending) = match self.language {
            Language::English => {
                (format!("Line ({number}) is wrong: at "), " it gives ", ", not ", ". It should end in ")
            }
            Language::French => (
                format!("La ligne ({number}) est fausse\u{a0}: pour "),
                ", elle donne ",
                " au lieu de ",
                ". Il faut lire ",
            ),
        };
        prose![opening, &spoiled.at, gives, after, instead, before, ending, &spoiled.right, "."]
    }
}
