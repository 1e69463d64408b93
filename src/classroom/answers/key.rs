//! The teacher's key: a question for each column, each perhaps with its model answer.

/// `Q1: Factorise x^2 - 1`, and below it perhaps `answer: (x-1)(x+1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyEntry {
    pub line: usize,
    pub column: String,
    pub question: String,
    pub model: Option<String>,
}

/// The entries, and the numbers of the lines that are none.
pub fn entries(text: &str) -> (Vec<KeyEntry>, Vec<usize>) {
    let (mut entries, mut strays) = (Vec::<KeyEntry>::new(), Vec::new());
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
    for (text, line) in lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#')) {
        let parts = text.split_once([':', '\t']).map(|(name, rest)| (name.trim(), rest.trim()));
        let is_model = |name: &str| ["answer", "réponse", "reponse"].contains(&&*name.to_lowercase());
        match (parts.filter(|(name, rest)| !name.is_empty() && !rest.is_empty()), entries.last_mut()) {
            (Some((name, model)), Some(last)) if is_model(name) && last.model.is_none() => {
                last.model = Some(model.into())
            }
            (Some((column, question)), _) => {
                entries.push(KeyEntry { line, column: column.into(), question: question.into(), model: None });
            }
            (None, _) => strays.push(line),
        }
    }
    (entries, strays)
}
