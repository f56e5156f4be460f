//! Sorts a module's functions by name and size. Copies of one generic function then lie within
//! gzip's short reach of each other, and compress much better.

use std::convert::Infallible;

use anyhow::Context;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, SectionLimited,
};

/// The same program, without its names.
pub fn sort_functions(wasm: &[u8]) -> anyhow::Result<Module> {
    let mut imported = 0;
    let mut names = Vec::new();
    let mut sizes = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            // The bindings import nothing but functions.
            Payload::ImportSection(section) => imported = section.count(),
            Payload::FunctionSection(section) => names = vec![""; section.count() as usize],
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) => {
                for (index, name) in function_names(&section)? {
                    if let Some(own) = index.checked_sub(imported) {
                        *names.get_mut(own as usize).context("a name of nothing")? = name;
                    }
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..names.len());
    let without_hash = |index: usize| names[index].rsplit_once("::h").map(|it| it.0);
    order.sort_by_cached_key(|&it| (without_hash(it), sizes[it]));
    let mut new_indices = Vec::from_iter(0..imported + names.len() as u32);
    for (new, &old) in (imported..).zip(&order) {
        new_indices[imported as usize + old] = new;
    }
    let mut module = Module::new();
    Sorter { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module)
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> anyhow::Result<Vec<(u32, &'a str)>> {
    let mut found = Vec::new();
    if let KnownCustom::Name(parts) = section.as_known() {
        for part in parts {
            if let Name::Function(names) = part? {
                for naming in names {
                    found.push(naming.map(|it| (it.index, it.name))?);
                }
            }
        }
    }
    Ok(found)
}

struct Sorter {
    /// The module's own functions, in their new order.
    order: Vec<usize>,
    /// By the old index, which counts the imports too.
    new_indices: Vec<u32>,
}

impl Sorter {
    fn sorted<'a, T>(&self, section: SectionLimited<'a, T>) -> wasmparser::Result<Vec<T>>
    where
        T: wasmparser::FromReader<'a> + Clone,
    {
        let items = section.into_iter().collect::<Result<Vec<T>, _>>()?;
        Ok(self.order.iter().map(|&it| items[it].clone()).collect())
    }
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        for type_index in self.sorted(section)? {
            functions.function(type_index);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        for body in self.sorted(section)? {
            self.parse_function_body(code, body)?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
