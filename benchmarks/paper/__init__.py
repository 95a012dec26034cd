"""The paper's two experiments, on any folders of images and their labels."""
