//! The named fields, codes and scheme configurations of quorank.
