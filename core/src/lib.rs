//! The rules, dice, records and computer players of Cavalcade.
