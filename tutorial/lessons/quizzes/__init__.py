"""The three questions that end a lesson: what they ask, and how one learner has fared."""
