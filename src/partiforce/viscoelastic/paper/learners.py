"""The names that the paper's models go by, in the config and in the report."""

FEATURES = ["re", "wi", "zeta", "alpha"]
NAMES = {"forest": "RF", "xgboost": "XGBoost", "network": "DNN", "meta": "meta-model"}
SINGLE = ("RF", "XGBoost", "DNN")
META = NAMES["meta"]
