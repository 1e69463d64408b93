//! A marked quiz as JSON and as a page.

use std::cmp::Reverse;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::mark::{Mark, Marked};
use super::quiz::{Class, Column, Quiz, quoted};
use super::sheet::titles::Role;
use super::sheet::{Row, column_letters};
use crate::output::render::{Align, Block, Inline, Line, Page, Table, prose};
use crate::output::wording::{Phrase, Wording, say, wording};
use crate::terms::decimal::with_places;
use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;

wording! { pub(super) Say {
    Marks: "Marks", "Notes";
    MarkTitle: "mark", "résultat";
    WhyTitle: "why", "raison";
    TotalTitle: "total", "total";
    ReviewTitle: "to review", "à revoir";
    SheetTitle: "sheet", "feuille";
    RowTitle: "row", "ligne";
    PupilTitle: "pupil", "élève";
    QuestionTitle: "question", "question";
    AnswerTitle: "answer", "réponse";
    PupilsTitle: "pupils", "élèves";
    SuchAs: "such as", "par exemple";
    MistakeTitle: "mistake", "erreur";
    Question: "Question: {0}", "Question : {0}";
    Totals: "{0} right, {1} wrong, {2} to review, of {3}.", "Justes : {0} ; fausses : {1} ; à revoir : {2} ; sur {3}.";
    Average: "The average total is {0} out of {1}.", "La moyenne est de {0} sur {1}.";
    Source: "Marked: {0}.", "Données corrigées : {0}.";
    OneColumn: "column {0}", "colonne {0}";
    Columns: "columns {0}", "colonnes {0}";
    OnSheet: "{0} of the sheet {1}", "{0} de la feuille {1}";
    OneRow: "{0}, in 1 row", "{0}, 1 ligne";
    Rows: "{0}, in {1} rows", "{0}, {1} lignes";
    Header: "{0} below the header in row {1}", "{0} sous l’en-tête de la ligne {1}";
    NoHeader: "{0} from row {1}, with no header", "{0} à partir de la ligne {1}, sans en-tête";
    Note: "Note: {0}.", "Remarque : {0}.";
    Common: "Common mistakes:", "Erreurs fréquentes :";
    NoneCommon: "No two pupils made the same mistake.", "Aucune erreur n’est commune à deux élèves.";
    Hardest: "The questions, hardest first", "Les questions, de la plus difficile à la plus facile";
    ToReview: "Answers to review", "Réponses à revoir";
    Mistaken: "Wrong answers", "Réponses fausses";
} }

/// The mistakes that are listed for a question on its own, and for each question of a quiz.
const MISTAKES_ALONE: usize = 8;
const MISTAKES_IN_A_QUIZ: usize = 3;

/// Of a sheet with more columns than this, a page shows only the names and the answers.
const NARROW: usize = 3;

pub struct MarkedQuiz {
    pub quiz: Quiz,
    /// One for each of the quiz's different answers.
    marks: Vec<Marked>,
}

/// The parts of the report, for a page to arrange.
pub struct Parts {
    pub summary: Page,
    /// Each with its title.
    pub sections: Vec<(Line, Page)>,
}

impl MarkedQuiz {
    /// `marks` has one mark for each of [`Quiz::answers`], in order.
    pub fn new(quiz: Quiz, marks: Vec<Marked>) -> Self {
        debug_assert_eq!(quiz.answers.len(), marks.len());
        Self { quiz, marks }
    }

    pub(super) fn say(&self, phrase: impl Into<Phrase>) -> Line {
        self.quiz.language.line(phrase)
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &Class> {
        self.quiz.classes.iter().filter(|class| !class.columns.is_empty())
    }

    pub(super) fn marked(&self, column: &Column, row: usize) -> &Marked {
        &self.marks[column.answers[row]]
    }

    /// The places in `Quiz::answers` of all the pupils' answers to one question, or to all.
    fn answers(&self, question: Option<usize>) -> impl Iterator<Item = usize> {
        let columns = self.classes().flat_map(|class| &class.columns);
        columns
            .filter(move |column| question.is_none_or(|it| it == column.question))
            .flat_map(|it| it.answers.iter().copied())
    }

    fn counts(&self, question: Option<usize>) -> [usize; 3] {
        Mark::ALL.map(|mark| self.answers(question).filter(|at| self.marks[*at].mark == mark).count())
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.iter().any(|marked| marked.mark == mark)
    }

    /// The points of a pupil's questions that got this mark.
    pub(super) fn points(&self, class: &Class, row: usize, mark: Mark) -> u64 {
        let columns = class.columns.iter().filter(|column| self.marked(column, row).mark == mark);
        columns.map(|column| u64::from(self.quiz.questions[column.question].points)).sum()
    }

    fn most_points(&self, class: &Class) -> u64 {
        class.columns.iter().map(|column| u64::from(self.quiz.questions[column.question].points)).sum()
    }

    /// One object for each row and question.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.classes().flat_map(move |class| {
            let (sheet, names) = (&class.sheet, class.sheet.column_names());
            (0..sheet.rows.len()).cartesian_product(&class.columns).map(move |(at, column)| {
                let (row, marked) = (&sheet.rows[at], self.marked(column, at));
                let cells: Map<_, _> =
                    names.iter().zip(0..).map(|(name, at)| (name.clone(), json!(row.cell(at).text()))).collect();
                let mut object = json!({
                    "row": cells,
                    "mark": marked.mark.name(),
                    "why": marked.why.plain(),
                    "sheet": sheet.name,
                    "header_row": sheet.header.as_ref().map(|header| header.number),
                    "row_number": row.number,
                    "column": column_letters(column.at),
                });
                if !self.quiz.is_single {
                    object["question"] = json!(names[column.at]);
                    object["total"] = json!(self.points(class, at, Mark::Right));
                }
                object
            })
        })
    }

    fn titled(&self, blocks: Vec<Block>) -> Page {
        Page { title: Some(self.say(Say::Marks).plain()), language: Some(self.quiz.language.tag()), blocks }.localised()
    }

    /// The rows, the summary, and for a quiz the answers that need the teacher.
    pub fn page(&self) -> Page {
        let mut blocks = self.tables();
        blocks.extend(self.summary().blocks);
        if let Some(table) = self.answers_marked(Mark::Review) {
            blocks.extend([Block::Heading(2, self.say(Say::ToReview)), table]);
        }
        self.titled(blocks)
    }

    /// The totals, what was marked and what was not, and the mistakes that most pupils made.
    pub fn summary(&self) -> Page {
        let mut blocks = self.totals();
        if !self.quiz.is_single {
            blocks.push(Block::Heading(2, self.say(Say::Hardest)));
            blocks.extend(self.hardest_first());
        }
        self.titled(blocks)
    }

    pub fn parts(&self) -> Parts {
        let hardest = (!self.quiz.is_single).then(|| (Say::Hardest, self.hardest_first()));
        let lists = [(Say::ToReview, Mark::Review), (Say::Mistaken, Mark::Wrong)];
        let lists = lists.into_iter().filter_map(|(title, mark)| Some((title, vec![self.answers_marked(mark)?])));
        let details = hardest.into_iter().chain(lists).map(|(title, blocks)| (self.say(title), self.titled(blocks)));
        let marks = (self.say(Say::Marks), self.titled(self.tables()));
        Parts { summary: self.titled(self.totals()), sections: [marks].into_iter().chain(details).collect() }
    }

    fn totals(&self) -> Vec<Block> {
        let mut lines = vec![self.tally(None)];
        if let [question] = &self.quiz.questions[..]
            && self.quiz.is_single
        {
            lines.insert(0, self.say(say!(Question, question.shown())));
        } else if let Ok(most) = self.classes().map(|class| self.most_points(class)).all_equal_value() {
            let totals = self
                .classes()
                .flat_map(|class| (0..class.sheet.rows.len()).map(|at| self.points(class, at, Mark::Right)));
            let (pupils, sum) = totals.fold((0, 0), |(pupils, sum), total| (pupils + 1, sum + total));
            let tenths = (20 * sum + pupils) / (2 * pupils).max(1);
            let average = with_places(&Rational::new(tenths as i64, 10), 1);
            lines.push(self.say(say!(Average, average, most.to_string())));
        }
        lines.extend(self.classes().map(|class| self.say(say!(Source, self.source(class)))));
        lines.extend(self.quiz.notes.iter().map(|note| self.say(say!(Note, &note.text))));
        let mut blocks = vec![Block::Paragraph(Line::joined(lines, Inline::Break))];
        if self.quiz.is_single {
            match self.mistakes(None, MISTAKES_ALONE) {
                Some(table) => blocks.extend([Block::Paragraph(self.say(Say::Common)), table]),
                None if self.counts(None)[1] > 1 => blocks.push(Block::Paragraph(self.say(Say::NoneCommon))),
                None => {}
            }
        }
        blocks
    }

    fn tally(&self, question: Option<usize>) -> Line {
        let [right, wrong, review] = self.counts(question);
        let with = [right, wrong, review, right + wrong + review].map(|count| count.to_string().into());
        self.say(Phrase { say: Say::Totals, with: with.into() })
    }

    /// `column B “Answer” of the sheet “9A”, in 30 rows below the header in row 2`
    fn source(&self, Class { sheet, columns }: &Class) -> Line {
        let mut line = match &columns[..] {
            [only] if sheet.title(only.at).is_empty() => self.say(say!(OneColumn, column_letters(only.at))),
            [only] => self.say(say!(OneColumn, prose![column_letters(only.at), " ", quoted(&sheet.title(only.at))])),
            _ => self.say(say!(Columns, columns.iter().map(|column| column_letters(column.at)).join(", "))),
        };
        if let Some(name) = &sheet.name {
            line = self.say(say!(OnSheet, line, quoted(name)));
        }
        line = self.say(if sheet.rows.len() == 1 {
            say!(OneRow, line)
        } else {
            say!(Rows, line, sheet.rows.len().to_string())
        });
        self.say(match &sheet.header {
            Some(header) => say!(Header, line, header.number.to_string()),
            None => say!(NoHeader, line, sheet.rows.first().map_or(1, |row| row.number).to_string()),
        })
    }

    fn hardest_first(&self) -> Vec<Block> {
        let share = |column: &&Column| {
            let [right, wrong, review] = self.counts(Some(column.question));
            right * 10_000 / (right + wrong + review).max(1)
        };
        let entry = |column: &Column| {
            let head = prose![Inline::Strong(column.label.clone()), " ", self.quiz.questions[column.question].shown()];
            let tally = Block::Paragraph(self.tally(Some(column.question)));
            Block::Entry(
                head,
                [tally].into_iter().chain(self.mistakes(Some(column.question), MISTAKES_IN_A_QUIZ)).collect(),
            )
        };
        let columns = self.classes().flat_map(|class| &class.columns).unique_by(|column| column.question);
        columns.in_order_of(share).map(entry).collect()
    }

    fn mistakes(&self, question: Option<usize>, most: usize) -> Option<Block> {
        let wrong = self.answers(question).filter(|at| self.marks[*at].mark == Mark::Wrong);
        let groups = wrong.into_group_map_by(|at| match &self.marks[*at] {
            marked if marked.values.is_empty() => Err(marked.why.plain()),
            marked => Ok(&marked.values),
        });
        let row = |group: Vec<usize>| {
            let example = Inline::Code(self.quiz.answers[group[0]].1.text.clone());
            vec![group.len().to_string().into(), example.into(), self.marks[group[0]].why.clone()]
        };
        let shared = groups.into_values().filter(|group| group.len() > 1);
        let rows = shared.in_order_of(|group| (Reverse(group.len()), group[0])).take(most).map(row).collect_vec();
        let header = [Say::PupilsTitle, Say::SuchAs, Say::MistakeTitle].map(|title| self.say(title)).into();
        (!rows.is_empty())
            .then(|| Block::Table(Table { header, rows, align: vec![Align::Right, Align::Left, Align::Left] }))
    }

    fn tables(&self) -> Vec<Block> {
        let has_several = self.classes().nth(1).is_some();
        let blocks = |class: &Class| {
            let heading = class.sheet.name.as_ref().filter(|_| has_several).map(|name| Block::Heading(2, name.into()));
            let table = if self.quiz.is_single { self.answer_table(class) } else { self.points_table(class) };
            heading.into_iter().chain([Block::Table(table)])
        };
        self.classes().flat_map(blocks).collect()
    }

    fn verdict(&self, mark: Mark) -> Line {
        Inline::Verdict(mark.tone(), self.say(mark.wording()).plain()).into()
    }

    /// Each pupil's answer to the one question, with its mark and the reason.
    fn answer_table(&self, class: &Class) -> Table {
        let (sheet, column, names) = (&class.sheet, &class.columns[0], class.sheet.column_names());
        let shown =
            if sheet.width <= NARROW { (0..sheet.width).collect() } else { [who(class), vec![column.at]].concat() };
        let row = |(at, row): (usize, &Row)| {
            let (cells, marked) =
                (shown.iter().map(|at| Line::from(row.cell(*at).text().trim())), self.marked(column, at));
            cells.chain([self.verdict(marked.mark), marked.why.clone()]).collect()
        };
        let titles = shown.iter().map(|at| Line::from(&names[*at]));
        left_aligned(
            titles.chain([self.say(Say::MarkTitle), self.say(Say::WhyTitle)]),
            sheet.rows.iter().enumerate().map(row),
        )
    }

    /// Each pupil's total, and a sign for each question.
    fn points_table(&self, class: &Class) -> Table {
        let (who, most) = (who(class), self.most_points(class));
        let sign = |mark: Mark| match mark {
            Mark::Right => "✓",
            Mark::Wrong => "✗",
            Mark::Review => "?",
        };
        let row = |at: usize| {
            let total = Inline::Strong(format!("{}/{most}", self.points(class, at, Mark::Right)));
            let marks = class.columns.iter().map(|column| self.marked(column, at).mark);
            let signs = marks.map(|mark| Inline::Verdict(mark.tone(), sign(mark).into()).into());
            [self.pupil(class, &who, at), total.into()].into_iter().chain(signs).collect()
        };
        let labels = class.columns.iter().map(|column| Line::from(&column.label));
        let titles = [self.say(Say::PupilTitle), self.say(Say::TotalTitle)].into_iter().chain(labels);
        left_aligned(titles, (0..class.sheet.rows.len()).map(row))
    }

    /// The answers of a quiz that have this mark, less the blanks.
    fn answers_marked(&self, mark: Mark) -> Option<Block> {
        let mut rows = Vec::new();
        for class in self.classes().filter(|_| !self.quiz.is_single) {
            let who = who(class);
            for (at, column) in (0..class.sheet.rows.len()).cartesian_product(&class.columns) {
                let (answer, marked) = (&self.quiz.answers[column.answers[at]].1.text, self.marked(column, at));
                if marked.mark == mark && !answer.is_empty() {
                    let answer = Inline::Code(answer.clone()).into();
                    rows.push(vec![self.pupil(class, &who, at), (&column.label).into(), answer, marked.why.clone()]);
                }
            }
        }
        let titles: [Wording; 4] = [Say::PupilTitle, Say::QuestionTitle, Say::AnswerTitle, Say::WhyTitle];
        (!rows.is_empty()).then(|| Block::Table(left_aligned(titles.map(|title| self.say(title)), rows)))
    }

    fn pupil(&self, class: &Class, who: &[usize], at: usize) -> Line {
        let row = &class.sheet.rows[at];
        match who.iter().map(|at| row.cell(*at).text().trim().to_owned()).join(" ").trim() {
            "" => prose![self.say(Say::RowTitle), " ", row.number.to_string()],
            name => name.into(),
        }
    }
}

/// The columns that tell the pupils apart: their names, or else their addresses, or else the first that is not marked.
fn who(Class { sheet, columns }: &Class) -> Vec<usize> {
    let is_usable = |at: &usize| {
        columns.iter().all(|column| column.at != *at) && sheet.rows.iter().any(|row| !row.cell(*at).is_blank())
    };
    let with_role = |role| sheet.with_role(role).into_iter().filter(is_usable).collect_vec();
    let titled = [Role::Names, Role::Addresses].into_iter().map(with_role).find(|found| !found.is_empty());
    titled.unwrap_or_else(|| (0..sheet.width).filter(is_usable).take(1).collect())
}

fn left_aligned(header: impl IntoIterator<Item = Line>, rows: impl IntoIterator<Item = Vec<Line>>) -> Table {
    let header = header.into_iter().collect_vec();
    Table { align: vec![Align::Left; header.len()], header, rows: rows.into_iter().collect() }
}
