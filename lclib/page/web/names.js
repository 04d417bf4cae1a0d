// Python source as top-level statements, each with the global names that it touches.
//
// The page needs this at every key, and before Python has loaded, so it uses the editor's parser.
// Where it can't be sure, it finds more names rather than fewer.

import { pythonLanguage } from "@codemirror/lang-python";

export const EVERYTHING = "*"; // changed by `np.seterr(...)`, and read by all code
const CHANCE = "random state"; // the generators behind `np.random.rand` and `random.random`
const SCOPES = /^(FunctionDefinition|LambdaExpression|ClassDefinition)$/;
const SURE = /^(AssignStatement|FunctionDefinition|ClassDefinition|DecoratedStatement)$/;
const LENDING = /^(VariableName|(Member|Tuple|Conditional)Expression)$/;
const VIEW = /\.(reshape|ravel|view|squeeze|transpose|asarray)\([^()]*\)$/;
const IN_PLACE = /\.(fit|pop|popleft|setdefault|backward|send|shuffle)$/;
const GROWING = /^(?!np\.|numpy\.)[\w.]+\.(append|extend|insert|add|update)$/; // also as a callback, not yet called
const CONSTANT = /^(Number|String|None|Boolean|(Unary|Lambda|Member)Expression)$/;
const HARMLESS = /^(print|len|check|range)$/;

const known = new Map();

/**
 * The statements of a cell, none of which is run. An import of several names counts as one for each.
 *
 *   binds    the names that it may give a value, and will if it is `sure`
 *   reads    those that it or its functions need
 *   stores   `name[i] = …` and `name.field = …`
 *   works    `name.append(…)`, and the arguments of `np.fill_diagonal(…)`
 *   borrowed those of `binds` whose values may be seen under another name too, as in `b = a.T`
 *   declared the names after `global` in its functions
 *   calls    whether it calls anything that may have an effect
 *   isDef    whether it is a plain `def`, whose function has nothing in it for a call to change
 *   defines  whether it holds a function, and `mutates` if that may change more than its own variables
 */
export function statementsOf(source) {
  if (known.size > 500) known.clear();
  if (!known.has(source)) known.set(source, parse(source.replace(/^%time +|^[%!].*/gm, "")));
  return known.get(source);
}

function parse(source) {
  const tree = pythonLanguage.parser.parse(source);
  let broken = false;
  tree.iterate({ enter: ({ type }) => void (broken ||= type.isError) });
  return children(tree.topNode).flatMap((node) => {
    const line = source.slice(0, node.from).split("\n").length;
    const text = source.slice(node.from, node.to).trimEnd();
    const found = node.name === "ImportStatement" ? imports(text) : [{ ...scan(node, source), text }];
    return found.map((statement) => ({ ...statement, line, broken }));
  });
}

function children(node) {
  const all = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (child.name !== "Comment") all.push(child);
  return all;
}

const blank = () => ({ binds: new Set(), reads: new Set(), stores: new Set(), works: new Set() });

function imports(text) {
  const [, head = "", names = ""] = text.replace(/#.*|[()\\]/g, " ").replace(/\s+/g, " ").match(/^(.*?import )(.*)/) ??
    [];
  return names.split(",").map((name) => name.trim()).filter(Boolean).map((name) => {
    const statement = { ...blank(), text: head + name, imports: true, sure: !/^\w+\.[\w.]+$|\*/.test(name) };
    if (name === "*") statement.stores.add(EVERYTHING);
    else statement.binds.add(name.split(" as ").at(-1).split(".")[0]);
    return statement;
  });
}

function scan(top, source) {
  const text = (node) => source.slice(node.from, node.to);
  const root = (node) => (/^(Member|Call)Expression$/.test(node.name) ? root(node.firstChild) : text(node));
  const statement = { ...blank(), sure: SURE.test(top.name), borrowed: new Set(), shared: new Set() };

  /** `set` has the names that are sure to have a value by now. `borrowed` values may be seen elsewhere. */
  function bind(node, scope, set, borrowed = true) {
    if (node.name === "VariableName") {
      for (const names of [scope.binds, set, ...borrowed ? [scope.borrowed] : []]) names.add(text(node));
    } else if (node.name === "MemberExpression") {
      scope.stores.add(root(node));
      visit(node, scope, set);
    } else children(node).forEach((child) => bind(child, scope, set, borrowed));
  }

  function call(node, scope) {
    const callee = text(node.firstChild), alone = node.parent.name === "ExpressionStatement";
    if (HARMLESS.test(callee)) return;
    scope.calls = true;
    if (/^(np|numpy|sys|warnings)\.(set|simplefilter|filter)/.test(callee)) scope.stores.add(EVERYTHING);
    if (alone || IN_PLACE.test(callee)) scope.works.add(root(node));
    if ((alone && root(node) === "np") || /\bout=/.test(text(node.lastChild))) {
      for (const argument of children(node.lastChild)) scope.works.add(root(argument));
    }
  }

  function enter(node, parts, scope, set) {
    const inner = { ...blank(), borrowed: new Set(), shared: new Set() }, own = new Set();
    const name = node.name !== "LambdaExpression" && node.getChild("VariableName");
    for (const part of parts.filter((part) => part.from !== name?.from)) {
      if (part.name !== "ParamList") visit(part, inner, own);
      for (const each of part.name === "ParamList" ? children(part) : []) {
        if (each.name === "VariableName" && each.prevSibling?.name !== "AssignOp") bind(each, inner, own);
        else visit(each, scope, set);
      }
    }
    const isClass = node.name === "ClassDefinition";
    const local = (name) => inner.binds.has(name) && !inner.shared.has(name) && !isClass;
    if (name) bind(name, scope, set, false);
    for (const read of [...inner.reads, ...inner.shared]) if (!local(read) && !set.has(read)) scope.reads.add(read);
    const foreign = (name) => /^\w+$/.test(name) && (!local(name) || inner.borrowed.has(name));
    statement.defines = true;
    statement.declared = [...statement.declared ?? [], ...inner.shared];
    statement.mutates ||= inner.shared.size > 0 || [...inner.stores, ...inner.works].some(foreign);
  }

  function visit(node, scope, set) {
    const parts = children(node), names = parts.map((part) => part.name);
    const each = (some, where = set) => some.forEach((part) => visit(part, scope, where));
    if (node.name === "VariableName") {
      const keyword = node.parent.name === "ArgList" && node.nextSibling?.name === "AssignOp";
      if (!keyword && !set.has(text(node))) scope.reads.add(text(node));
    } else if (SCOPES.test(node.name)) enter(node, parts, scope, set);
    else if (node.name === "Body") each(parts, new Set(set));
    else if (node.name === "ImportStatement") {
      imports(text(node)).forEach(({ binds }) => binds.forEach((name) => scope.binds.add(name)));
    } else if (node.name === "ScopeStatement") parts.slice(1).forEach((part) => scope.shared.add(text(part)));
    else if (node.name === "AssignStatement" || node.name === "NamedExpression") {
      const last = names.lastIndexOf("AssignOp"), values = parts.slice(last + 1);
      const borrowed = values.some((value) => LENDING.test(value.name) || VIEW.test(text(value)));
      each(values);
      for (const part of parts.slice(0, last + 1)) if (part.name !== "TypeDef") bind(part, scope, set, borrowed);
    } else if (node.name === "UpdateStatement" || node.name === "DeleteStatement") {
      const targets = node.name === "DeleteStatement" ? parts.slice(1) : parts.slice(0, 1);
      each(parts);
      for (const target of targets) scope.stores.add(root(target));
    } else if (names.includes("for")) {
      // The variables of a loop outlive it, and those of a comprehension don't.
      const where = new Set(set), owner = node.name === "ForStatement" ? scope : { ...scope, binds: new Set() };
      const start = names.indexOf("for"), end = names.indexOf("in", start);
      visit(parts[end + 1] ?? parts[start], scope, set);
      const isTarget = (i) => names.lastIndexOf("for", i) > names.lastIndexOf("in", i);
      parts.forEach((part, i) => isTarget(i) && bind(part, owner, where));
      each(parts.filter((_, i) => !isTarget(i)), where);
    } else {
      if (node.name === "CallExpression") call(node, scope);
      if (node.name === "MemberExpression" && GROWING.test(text(node))) scope.works.add(root(node));
      if (node.name === "MemberExpression" && /^(\w+\.)?random\.(?!default_rng|Generator)\w+$/.test(text(node))) {
        scope.reads.add(CHANCE);
      }
      parts.forEach((part, i) => (names[i - 1] === "as" ? bind(part, scope, set) : visit(part, scope, set)));
    }
  }

  visit(top, statement, new Set());
  const defaults = top.getChild("ParamList")?.getChildren("AssignOp").map((sign) => sign.nextSibling?.name) ?? [];
  statement.isDef = top.name === "FunctionDefinition" && defaults.every((name) => CONSTANT.test(name));
  statement.calls ||= top.name === "DecoratedStatement";
  return statement;
}

/** Reading one of these changes it. */
export const STATEFUL = ["rng", CHANCE];
