"""The spheroid paper's own figures: on its data, split at random by row."""

RELATIVE_ERRORS = {
    ("cd", "PIMoE"): 0.0215,
    ("cd", "MoE"): 0.0236,
    ("cd", "DNN"): 0.0872,
    ("cl", "PIMoE–DNN"): 0.1131,
    ("cl", "PIMoE–MoE"): 0.1064,
    ("cl", "DNN–MoE"): 0.1156,
    ("cl", "single-stage DNN"): 0.2426,
    ("cl", "single-stage MoE"): 0.2128,
    ("cm", "PIMoE–DNN"): 0.068,
    ("cm", "PIMoE–MoE"): 0.0691,
    ("cm", "DNN–MoE"): 0.111,
    ("cm", "single-stage DNN"): 0.3747,
    ("cm", "single-stage MoE"): 0.2158,
}
