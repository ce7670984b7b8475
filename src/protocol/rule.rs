//! The number by which `INFO rule` names a rule.

use crate::game::Rule;

/// The protocol's number for `rule`, if the protocol has that rule.
pub fn rule_number(rule: Rule) -> Option<u64> {
    match rule {
        Rule::Freestyle => Some(0),
        Rule::Exact => Some(1),
        Rule::Renju => Some(4),
        Rule::Caro => Some(9),
        Rule::MostLines => None,
    }
}

/// The rule that has `number`, if this program has that rule.
pub fn rule_with_number(number: u64) -> Option<Rule> {
    Rule::ALL.into_iter().find(|&rule| rule_number(rule) == Some(number))
}
