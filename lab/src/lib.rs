//! Experiments on quorank's codes and schemes: counts, timings, failure rates and known answers.
