# What each exhibit needs, and which of them make up the report.
def exhibit_names(is_figure):
    return "|".join(
        f"{study}/{name}"
        for study, own in EXHIBITS.items()
        for name, exhibit in own.items()
        if exhibit.is_figure == is_figure
    )


def exhibit_of(wildcards):
    study, name = wildcards.exhibit.split("/")
    return study, EXHIBITS[study][name]


def exhibit_module(wildcards):
    study, exhibit = exhibit_of(wildcards)
    return exhibit.module if exhibit.is_shared else f"{study}/paper/{exhibit.module}"


def exhibit_settings(wildcards):
    study, exhibit = exhibit_of(wildcards)
    settings = {key: setting(study, key)(wildcards) for key in exhibit.settings}
    return {**settings, "study": study} if exhibit.is_shared else settings


def exhibit_inputs(wildcards):
    def paths(source):
        if callable(source):
            return paths(source(wildcards))
        if isinstance(source, str | Path):
            return str(source).replace("{run}", wildcards.run)
        return list(flatten(map(paths, source)))

    return {key: paths(source) for key, source in exhibit_of(wildcards)[1].inputs.items()}


def shipped_closure(study):
    return shipped_directory(study) / "closure.npz"


def closure_datasets(wildcards):
    names = setting(wildcards.study, "closure")(wildcards)["datasets"]
    for name in set(names) - PLANS[wildcards.run].offers:
        raise WorkflowError(f"config, at {wildcards.study}.closure: there is no dataset {name}")
    return datasets(*names)(wildcards)


def made_weights(wildcards):
    """Those that `weights` has made. Promoting a dataset should not start hours of training."""
    return [path for path in flatten(WEIGHTS.values()) if Path(path).exists()]


def comparisons(study):
    """The exhibits of the tables that the config's `compare` names."""

    def own(wildcards):
        names = setting(study, "compare")(wildcards)
        return [f"{{run}}/datasets/own/{study}/compared_{name}.csv" for name in names]

    def ours(wildcards):
        plan = PLANS[wildcards.run]
        return [
            our_path(wildcards.run, name) for name in plan.names(study) if not plan.is_fixed(name)
        ]

    inputs = {"own": given([f"{study}.compare"], own), "datasets": ours}
    return {
        "compared": Exhibit(True, "reporting/comparison", inputs, (), is_shared=True),
        "comparison": Exhibit(False, "reporting/comparison", inputs, (), is_shared=True),
    }


def exhibits_of(study, run):
    return [
        f"{run}/{exhibit.path(study, name)}"
        for name, exhibit in EXHIBITS[study].items()
        if is_given(list(exhibit.inputs.values()), run)
    ]


def report_parts(wildcards):
    return {
        study: {
            "datasets": [
                dataset_path(wildcards.run, name) for name in PLANS[wildcards.run].names(study)
            ],
            "exhibits": exhibits_of(study, wildcards.run),
        }
        for study in EXHIBITS
    }


def report_inputs(wildcards):
    parts = report_parts(wildcards).values()
    return [path for study in parts for paths in study.values() for path in paths]
