//! How a value is spelt in JSON, and the two macros with which `words.rs` spells the kernel's types.

use serde_json::{Value as Json, json};

use super::terms::{Reader, Writer};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Name};

/// A value, or what is wrong with its spelling.
pub(super) type Read<T> = Result<T, String>;

pub(super) trait Spelt: Sized {
    fn write(&self, writer: &mut Writer) -> Json;
    fn read(json: &Json, reader: &Reader) -> Read<Self>;
}

/// A type whose cases are told apart by a word.
#[cfg(test)]
pub(super) trait Worded {
    const WORDS: &[&str];
}

/// The items of an array, taken in turn. A lone word stands for an array of just that word.
pub(super) struct Fields<'a>(std::slice::Iter<'a, Json>, &'a Reader);

impl<'a> Fields<'a> {
    pub fn of(json: &'a Json, reader: &'a Reader) -> Self {
        Self(json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice).iter(), reader)
    }

    pub fn take<T: Spelt>(&mut self) -> Read<T> {
        T::read(self.0.next().ok_or("a field is missing")?, self.1)
    }

    pub fn end<T>(mut self, value: T) -> Read<T> {
        if self.0.next().is_none() { Ok(value) } else { Err("there is a field too many".into()) }
    }
}

/// Spells a struct as the array of its fields. It fails to compile if one is left out.
macro_rules! record {
    ($type:ident { $($field:ident),* }) => {
        impl Spelt for $type {
            fn write(&self, writer: &mut Writer) -> Json {
                Json::Array(vec![$(self.$field.write(writer)),*])
            }

            fn read(json: &Json, reader: &Reader) -> Read<Self> {
                let mut fields = Fields::of(json, reader);
                let value = Self { $($field: fields.take()?),* };
                fields.end(value)
            }
        }
    };
}

/// Spells each case of an enum as its word and then its fields. It fails to compile if one is left out.
macro_rules! cases {
    ($type:ident, $noun:literal: $($word:literal => $case:ident $(($($item:ident),*))? $({$($field:ident),*})?,)*) => {
        impl Spelt for $type {
            fn write(&self, _writer: &mut Writer) -> Json {
                let mut items = match self {
                    $(Self::$case $(($($item),*))? $({$($field),*})? => {
                        vec![Json::from($word) $($(, $item.write(_writer))*)? $($(, $field.write(_writer))*)?]
                    })*
                };
                if items.len() == 1 { items.remove(0) } else { Json::Array(items) }
            }

            fn read(json: &Json, reader: &Reader) -> Read<Self> {
                let mut fields = Fields::of(json, reader);
                let value = match &*fields.take::<Name>()? {
                    $($word => Self::$case $(($({ let $item = fields.take()?; $item }),*))? $({$($field: fields.take()?),*})?,)*
                    other => return Err(format!("there is no {} `{other:.40}`", $noun)),
                };
                fields.end(value)
            }
        }

        #[cfg(test)]
        impl super::spelling::Worded for $type {
            const WORDS: &[&str] = &[$($word),*];
        }
    };
}

pub(super) use {cases, record};

/// Spells a type that JSON has too.
macro_rules! plain {
    ($type:ty, $noun:literal, $write:expr, $read:expr) => {
        impl Spelt for $type {
            fn write(&self, _: &mut Writer) -> Json {
                let write: fn(&Self) -> Json = $write;
                write(self)
            }

            fn read(json: &Json, _: &Reader) -> Read<Self> {
                let read: fn(&Json) -> Option<Self> = $read;
                read(json).ok_or_else(|| concat!("expected ", $noun).into())
            }
        }
    };
}

plain!(bool, "true or false", |value| json!(value), Json::as_bool);
plain!(u32, "a whole number", |value| json!(value), |json| json.as_u64()?.try_into().ok());
plain!(usize, "a whole number", |value| json!(value), |json| json.as_u64()?.try_into().ok());
plain!(Name, "a word", |name| json!(**name), |json| json.as_str().map(Name::from));
plain!(Rational, "a number in quotes", |value| json!(value.to_string()), |json| json.as_str()?.parse().ok());

plain!(Function, "the name of a function", |function| json!(function.name()), |json| Function::named(json.as_str()?));

impl<T: Spelt> Spelt for Option<T> {
    fn write(&self, writer: &mut Writer) -> Json {
        self.as_ref().map_or(Json::Null, |value| value.write(writer))
    }

    fn read(json: &Json, reader: &Reader) -> Read<Self> {
        if json.is_null() { Ok(None) } else { T::read(json, reader).map(Some) }
    }
}

impl Spelt for Expr {
    fn write(&self, writer: &mut Writer) -> Json {
        writer.place(self).into()
    }

    fn read(json: &Json, reader: &Reader) -> Read<Self> {
        reader.term(usize::read(json, reader)?)
    }
}

impl<T: Spelt> Spelt for Box<T> {
    fn write(&self, writer: &mut Writer) -> Json {
        T::write(self, writer)
    }

    fn read(json: &Json, reader: &Reader) -> Read<Self> {
        T::read(json, reader).map(Box::new)
    }
}

impl<T: Spelt> Spelt for Vec<T> {
    fn write(&self, writer: &mut Writer) -> Json {
        self.iter().map(|item| item.write(writer)).collect()
    }

    fn read(json: &Json, reader: &Reader) -> Read<Self> {
        json.as_array().ok_or("expected a list")?.iter().map(|item| T::read(item, reader)).collect()
    }
}

impl<A: Spelt, B: Spelt> Spelt for (A, B) {
    fn write(&self, writer: &mut Writer) -> Json {
        json!([self.0.write(writer), self.1.write(writer)])
    }

    fn read(json: &Json, reader: &Reader) -> Read<Self> {
        let mut fields = Fields::of(json, reader);
        let pair = (fields.take()?, fields.take()?);
        fields.end(pair)
    }
}
