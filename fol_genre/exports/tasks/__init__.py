"""The learning task, with its labels, for other learners."""

#: For each learner, the function that writes its task, which is imported late. It takes the dataset, the
#: knowledge, the settings and a pool of workers, and returns the text of each file by its relative name.
TASKS = {
    "clingo": "exports.tasks.clingo:clingo_files",
    "aleph": "exports.tasks.aleph:aleph_files",
    "popper": "exports.tasks.popper:popper_files",
}
