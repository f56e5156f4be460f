//! The lobby, the table and the network driver of Cavalcade.
