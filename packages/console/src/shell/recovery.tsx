import { Button } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Empty } from '../ui/states.tsx';

/** The boundary of one page, so that a reply of a newer gateway that it cannot draw leaves the rest usable. */
export class Recovery extends Component<{ children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override componentDidMount() {
    scrollTo(0, 0);
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>Reload</Button>;
    return (
      <Empty icon={CircleAlert} title="This page could not be shown" action={reload}>
        The gateway may have been upgraded since the console was loaded.
      </Empty>
    );
  }
}
