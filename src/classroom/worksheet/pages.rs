//! The exercises and the answer key as pages, in English or French.

use itertools::Itertools;

use super::spec::Demand;
use super::spot::{Spoiled, steps_mut};
use super::{Content, Exercise, Proof, Worksheet};
use crate::exercises::Technique;
use crate::output::render::{Block, Line, Page, prose};
use crate::output::wording::{say, wording};
use crate::prove::Verdict;
use crate::trusted::expr::{Claim, Relation};

wording! { Say {
    Worksheet: "Worksheet", "Fiche d'exercices";
    Variant: " (variant {0})", " (sujet {0})";
    Answers: ": answers", " : corrigé";
    Name: "Name: ", "Nom : ";
    Prove: "Prove{0} that {1}{2}.", "Démontrer{0} que {1}{2}.";
    FindValue: "Find{0} {1}.", "Calculer{0} {1}.";
    FindFormula: "Find{0} a formula for {1} that holds{2}.", "Trouver{0} une formule pour {1} valable{2}.";
    Spot:
        "One numbered line of this proof is wrong. Find it, and put it right.",
        "Une ligne numérotée de cette démonstration est fausse. La trouver et la corriger.";
    Divisible: "{0} is divisible by {1}", "{0} est divisible par {1}";
    Answer: "Answer: {0}.", "Réponse : {0}.";
    WrongLine:
        "Line ({0}) is wrong: at {1} it gives {2}, not {3}. It should end in {4}.",
        "La ligne ({0}) est fausse : pour {1}, elle donne {2} au lieu de {3}. Il faut lire {4}.";
} }

impl Worksheet {
    /// The sheets to hand out, each variant on paper of its own.
    pub fn exercises(&self) -> Page {
        let name = self.language.text(Say::Name) + &"_".repeat(30);
        let opening = std::iter::once(name)
            .chain(self.notes.iter().cloned())
            .map(|text| Block::Paragraph(text.into()))
            .collect_vec();
        self.sheets("", &opening, |exercise| self.question(exercise))
    }

    /// The worked answers.
    pub fn key(&self) -> Page {
        self.sheets(&self.language.text(Say::Answers), &[], |exercise| self.answer(exercise))
    }

    /// The exercises, and after them the key on paper of its own.
    pub fn page(&self) -> Page {
        let mut page = self.exercises();
        page.push(Block::PageBreak);
        page.blocks.extend(self.key().blocks);
        page
    }

    fn sheets(&self, suffix: &str, opening: &[Block], item: impl Fn(&Exercise) -> Vec<Block>) -> Page {
        let title = self.title.clone().unwrap_or_else(|| self.language.text(Say::Worksheet));
        let sheet = |(number, exercises): (usize, &Vec<Exercise>)| {
            let variant = if self.variants.len() > 1 {
                self.language.text(say!(Variant, number.to_string()))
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

    /// The exercise in words, with the provisos that its answer needs.
    pub(super) fn instruction(&self, exercise: &Exercise) -> Line {
        match &exercise.content {
            Content::Question(question, solution) => question.statement(&solution.provisos, self.language),
            Content::Proof(proof) => self.demand(proof),
        }
    }

    fn demand(&self, proof: &Proof) -> Line {
        let (outcome, language) = (&proof.solution.outcome, self.language);
        let claim =
            if let Verdict::Proved(proved) = &outcome.verdict { proved.theorem.claim() } else { &outcome.reading };
        let padded =
            |before: &str, line: Line, after: &str| if line.is_empty() { line } else { prose![before, line, after] };
        let method = proof.method.and_then(|method| Technique::Proof(method).phrase()).map(|how| language.line(how));
        let (before, after) =
            if proof.method == Some(crate::explain::Method::Induction) { (" ", "") } else { (", ", ",") };
        let (how, range) = (padded(before, method.unwrap_or_default(), after), padded(" ", language.domain(claim), ""));
        let body = match proof.demand {
            Demand::Prove => say!(Prove, how, self.statement(claim), range),
            Demand::Find if claim.letters().is_empty() => say!(FindValue, how, &claim.statement.first),
            Demand::Find => say!(FindFormula, how, &claim.statement.first, range),
            Demand::Spot => return language.line(Say::Spot),
        };
        prose![padded("", language.definitions(claim), " "), language.line(body)]
    }

    fn statement(&self, claim: &Claim) -> Line {
        match claim.statement.as_link() {
            Some((divisor, Relation::Divides, subject)) => self.language.line(say!(Divisible, subject, divisor)),
            _ => (&claim.statement).into(),
        }
    }

    fn question(&self, exercise: &Exercise) -> Vec<Block> {
        let mut blocks = vec![Block::Paragraph(self.instruction(exercise))];
        if let Some(spoiled) = exercise.spoiled() {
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
        let proof = match &exercise.content {
            Content::Question(_, solution) => return solution.page().blocks,
            Content::Proof(proof) => proof,
        };
        let working = proof.solution.page().blocks;
        match (proof.demand, &proof.spoiled) {
            (_, Some(spoiled)) => vec![Block::Paragraph(self.correction(spoiled))],
            (Demand::Find, _) => {
                let answer = self.language.line(say!(Answer, &proof.solution.outcome.reading.statement));
                std::iter::once(Block::Paragraph(answer)).chain(working).collect()
            }
            _ => working,
        }
    }

    pub(super) fn correction(&self, spoiled: &Spoiled) -> Line {
        let ([before, after], number) = (&spoiled.values, spoiled.step + 1);
        self.language.line(say!(WrongLine, number.to_string(), &spoiled.at, after, before, &spoiled.right))
    }
}
