//! The source's imports go one way: from one layer to those before it, and never round in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The top-level modules. Each may import only from those before it.
const LAYERS: &str = "text input game engine tasks signals coach protocol setup keys net \
                      store formats progress session arena tools tui plain cli";

/// A path from the crate's root, such as `["game", "board"]`.
type ItemPath = Vec<String>;

/// Each module that is a file, with the paths in its `use` statements as they are written.
struct Source(BTreeMap<ItemPath, Vec<ItemPath>>);

impl Source {
    fn read() -> Source {
        let mut source = Source(BTreeMap::new());
        source.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    /// Tests may import anything, so their files and modules are left out.
    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            if name.contains("test")
                || name.starts_with("simulat")
                || ["bin", "main"].contains(&name)
            {
                continue;
            }
            let mut module = parent.to_vec();
            if !["mod", "lib"].contains(&name) {
                module.push(name.to_owned());
            }
            if path.is_dir() {
                self.read_folder(&path, &module);
            } else {
                self.0.insert(module, use_paths(&fs::read_to_string(path).unwrap()));
            }
        }
    }

    /// The module that defines what `path` names in `module`, with re-exports followed. It is
    /// `None` for an item of another crate.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<ItemPath> {
        let mut found = module.to_vec();
        for (index, part) in path.iter().enumerate() {
            let child = [&found[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => found.clear(),
                "super" => _ = found.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => found = child,
                _ if index == 0 => return None,
                _ => {
                    return match self.0[&found].iter().find(|other| other.last() == Some(part)) {
                        Some(re_export) => self.resolve(&found, re_export),
                        None => Some(found),
                    };
                }
            }
        }
        Some(found)
    }

    /// The other modules that each module imports from.
    fn imports(&self) -> BTreeMap<&ItemPath, BTreeSet<ItemPath>> {
        let imports_of = |module: &ItemPath| {
            let imported = self.0[module].iter().filter_map(|path| self.resolve(module, path));
            imported.filter(|other| other != module).collect()
        };
        self.0.keys().map(|module| (module, imports_of(module))).collect()
    }
}

/// The paths in a file's own `use` statements, which rustfmt starts in the first column.
fn use_paths(text: &str) -> Vec<ItemPath> {
    let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
    let statements = starts.into_iter().flat_map(|start| text.split(start).skip(1));
    statements.flat_map(|rest| paths_of(rest.split(';').next().unwrap())).collect()
}

/// The paths of a tree such as `a::{b, c::d}`.
fn paths_of(tree: &str) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let text = piece.trim_end_matches(['{', '}', ',']).trim();
        let path = prefixes.last().unwrap().clone() + text.split(" as ").next().unwrap();
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !text.is_empty() {
            paths.push(path.split("::").map(String::from).collect());
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

#[test]
fn a_use_tree_is_read_as_its_paths() {
    let paths = use_paths("//! A file.\nuse crate::{a::{b, c as d}, e};\npub use self::f;\n");
    let paths: Vec<String> = paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["crate::a::b", "crate::a::c", "crate::e", "self::f"]);
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    let layer = |module: &ItemPath| {
        let found = LAYERS.split_whitespace().position(|layer| layer == module[0]);
        found.unwrap_or_else(|| panic!("{} has no place in LAYERS", module[0]))
    };
    for (module, imports) in Source::read().imports() {
        for imported in imports {
            let is_allowed = module.is_empty() || layer(&imported) <= layer(module);
            assert!(is_allowed, "{} imports {}", module.join("::"), imported.join("::"));
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let source = Source::read();
    let imports = source.imports();
    assert!(imports.values().flatten().count() > imports.len(), "the imports were not found");
    for start in imports.keys() {
        let mut seen = BTreeSet::new();
        let mut trails = vec![vec![*start]];
        while let Some(trail) = trails.pop() {
            for next in &imports[trail.last().unwrap()] {
                assert!(next != *start, "these import each other in a circle: {trail:?}");
                if seen.insert(next) {
                    trails.push([&trail[..], &[next]].concat());
                }
            }
        }
    }
}
