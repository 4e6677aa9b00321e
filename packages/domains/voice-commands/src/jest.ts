import '@rehearse/matchers/jest';
