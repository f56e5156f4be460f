//! No folder of the source imports, by any way round, from one that imports it.
//!
//! Files of one folder may need each other. An import counts against the module that defines the
//! item, whatever it is re-exported through, and test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// A path from the root of a crate, without `crate`.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    is_folder: bool,
    /// The paths that it names, as they are written.
    paths: Vec<Names>,
    /// What each of its `use`s calls a path.
    aliases: BTreeMap<String, Names>,
    children: Vec<String>,
}

struct Crate(BTreeMap<Names, Module>);

impl Module {
    fn add_uses(&mut self, mut path: Names, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(tree) => {
                path.push(tree.ident.to_string());
                return self.add_uses(path, &tree.tree);
            }
            UseTree::Group(group) => {
                let add = |tree| self.add_uses(path.clone(), tree);
                return group.items.iter().for_each(add);
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(tree) => (&tree.ident, &tree.ident),
            UseTree::Rename(tree) => (&tree.ident, &tree.rename),
        };
        path.push(name.to_string());
        self.aliases.insert(alias.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(it) if is_for_tests(&it.attrs) => {}
            Item::Use(it) if is_for_tests(&it.attrs) => {}
            Item::Mod(it) if it.content.is_none() => self.children.push(it.ident.to_string()),
            Item::Use(it) => self.add_uses(Names::new(), &it.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|it| it.ident.to_string());
        let names: Names = names.collect();
        if matches!(names[0].as_str(), "crate" | "super") {
            self.paths.push(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().flat_map(|it| it.meta.require_list());
    let mut conditions = lists.filter(|it| it.path.is_ident("cfg"));
    conditions.any(|it| it.tokens.to_string() == "test")
}

impl Crate {
    fn read(source: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut coming = vec![(Names::new(), source.join("lib.rs"))];
        while let Some((path, file)) = coming.pop() {
            let mut module = Module::default();
            let text = fs::read_to_string(&file).expect("a module has a file");
            module.visit_file(&syn::parse_file(&text).expect("it has compiled"));
            module.is_folder = file.ends_with("mod.rs");
            for child in &module.children {
                let path = [&path[..], std::slice::from_ref(child)].concat();
                let stem = source.join(path.join("/"));
                let files = [stem.join("mod.rs"), stem.with_extension("rs")];
                coming.extend(
                    files
                        .into_iter()
                        .find(|it| it.exists())
                        .map(|it| (path, it)),
                );
            }
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` names in the module `at`. What another crate defines
    /// counts as defined where it is imported.
    fn home(&self, mut at: Names, path: &[String]) -> Names {
        for (index, name) in path.iter().enumerate() {
            let (module, child) = (&self.0[&at], [&at[..], &path[index..=index]].concat());
            match (name.as_str(), module.aliases.get(name)) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                _ if self.0.contains_key(&child) => at = child,
                (_, Some(alias)) if alias[0] != *name => {
                    return self.home(at, &[alias, &path[index + 1..]].concat());
                }
                _ => break,
            }
        }
        at
    }

    /// For each module, those of its siblings that it or anything within it imports from.
    fn imports(&self) -> BTreeMap<Names, BTreeSet<Names>> {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, module) in &self.0 {
            for path in &module.paths {
                let to = self.home(from.clone(), path);
                if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    let siblings = imports.entry(from[..=fork].to_vec()).or_default();
                    siblings.insert(to[..=fork].to_vec());
                }
            }
        }
        imports
    }

    /// The shortest way from each folder back to itself, if it has one.
    fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let circle = |folder: &Names| {
            let (mut ways, mut seen) = (vec![(folder, folder.join("/"))], BTreeSet::new());
            for next in 0.. {
                let (end, way) = ways.get(next)?.clone();
                for to in imports.get(end).into_iter().flatten() {
                    let longer = format!("{way} → {}", to.join("/"));
                    if to == folder {
                        return Some(longer);
                    }
                    ways.extend(seen.insert(to).then_some((to, longer)));
                }
            }
            None
        };
        let folders = self.0.iter().filter(|(_, module)| module.is_folder);
        folders.filter_map(|(path, _)| circle(path)).collect()
    }
}

#[test]
fn no_folder_is_in_a_circle_of_imports() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let circles = ["core", "net/protocol", "net", "app"]
        .map(|name| (name, Crate::read(&root.join(name).join("src")).circles()));
    assert!(circles.iter().all(|it| it.1.is_empty()), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("high")).unwrap();
    let write = |file, text| fs::write(source.path().join(file), text).unwrap();
    write("lib.rs", "mod high; mod low; pub use high::High;");
    write("high/mod.rs", "mod inner; pub use inner::High;");
    write("high/inner.rs", "pub struct High(super::super::low::Low);");

    write("low.rs", "pub struct Low; #[cfg(test)] use crate::High;");
    assert_eq!(Crate::read(source.path()).circles(), [""; 0]);
    write("low.rs", "pub struct Low; use crate::{High as Tall};");
    assert_eq!(Crate::read(source.path()).circles(), ["high → low → high"]);
}
